import type { Metrics } from './metrics.ts';

/** In the order in which a request meets them. `settle` includes `project`. */
export const PHASES = [
  'accept',
  'queue',
  'endorse',
  'order',
  'settle',
  'project',
  'notify',
] as const;

export type Phase = (typeof PHASES)[number];

export interface PhaseTotal {
  phase: Phase;
  count: number;
  seconds: number;
}

/** What this process has timed since it started. A phase that it has not seen is left out. */
export async function phaseTotals(metrics: Metrics): Promise<PhaseTotal[]> {
  const { values } = await metrics.phase.get();
  const read = (phase: Phase, suffix: string): number =>
    values.find(({ labels, metricName }) => labels.phase === phase && metricName?.endsWith(suffix))
      ?.value ?? 0;
  return PHASES.map((phase) => ({
    phase,
    count: read(phase, '_count'),
    seconds: read(phase, '_sum'),
  })).filter(({ count }) => count > 0);
}
