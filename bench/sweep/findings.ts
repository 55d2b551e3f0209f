import { figure, markdown, percent } from '../report/table.ts';
import type { Report } from '../run.ts';
import type { Result, Results } from './measure.ts';
import { keyOf } from './plan.ts';
import type { Sweep } from './sweep.ts';

/** A single short run cannot tell a smaller difference from chance. */
const NOISE = 0.15;

const HEADING = [
  'Confirmed a second',
  'p50 ms',
  'p99 ms',
  'Validate ms',
  'Commit ms',
  'Block fill',
];

function cellsOf(result: Result | undefined): string[] {
  if (!result) return ['not run'];
  if ('failure' in result) return [`failed: ${result.failure.split('\n')[0]}`];
  const { confirmed, phasesMs } = result;
  const { p50, p99 } = confirmed.latencyMs;
  const figures = [confirmed.perSecond, p50, p99, phasesMs.validate, phasesMs.commit].map(figure);
  return [...figures, percent(result.blockFillRatio)];
}

function contrast(reports: Map<string, Report>, [first, second]: [string, string]): string[] {
  const [a, b] = [reports.get(first), reports.get(second)];
  if (!a || !b || a === b) return [];
  // At a fixed rate only latency can differ.
  const [what, ratio] = a.load.rate
    ? ['median latency', a.confirmed.latencyMs.p50 / b.confirmed.latencyMs.p50]
    : ['rate', a.confirmed.perSecond / b.confirmed.perSecond];
  const doubt = Math.abs(ratio - 1) < NOISE ? ', too close for one run to tell apart' : '';
  return [`"${first}" had ${figure(ratio)}× the ${what} of "${second}"${doubt}.`];
}

function findingOf(sweep: Sweep, results: Results): string {
  const reports = new Map<string, Report>();
  for (const [label, setup] of Object.entries(sweep.points)) {
    const result = results[keyOf(setup)];
    if (result && !('failure' in result)) reports.set(label, result);
  }
  const ranked = [...reports]
    .sort(([, a], [, b]) => b.confirmed.perSecond - a.confirmed.perSecond)
    .map(([label]) => label);
  const pairs = sweep.contrasts ?? [[ranked[0] ?? '', ranked.at(-1) ?? '']];
  const sentences = pairs.flatMap((pair) => contrast(reports, pair));
  return sentences.join(' ') || 'Too few points were measured to compare.';
}

/** A section for the manual: the figures, then the papers' finding beside ours. */
export function renderSweep(name: string, sweep: Sweep, results: Results): string {
  const rows = Object.entries(sweep.points).map(([label, setup]) => [
    label,
    ...cellsOf(results[keyOf(setup)]),
  ]);
  return `### ${sweep.title}

\`counterfoil bench sweep ${name}\` varies ${sweep.knob}.

${markdown([['Point', ...HEADING], ...rows])}

- **The papers:** ${sweep.papers}
- **Here:** ${[findingOf(sweep, results), sweep.caveat].filter(Boolean).join(' ')}`;
}
