import type { StackFlags } from '../rig/backing.ts';
import type { Setup, Sweep } from './sweep.ts';

export interface Visit {
  stack: StackFlags;
  points: { key: string; name: string; setup: Setup }[];
}

export function keyOf({ stack = {}, services = {}, load = {}, stored }: Setup): string {
  return JSON.stringify({ stack, services, load, stored });
}

/**
 * Starts each stack once and measures each distinct setup once. Points that need a ledger of a
 * given size go first, before others grow it. The rest are grouped to restart the fewest services.
 */
export function planVisits(sweeps: Sweep[]): Visit[] {
  const visits = new Map<string, Visit>();
  for (const { title, points } of sweeps) {
    for (const [label, setup] of Object.entries(points)) {
      const { stack = {} } = setup;
      const visit = visits.get(JSON.stringify(stack)) ?? { stack, points: [] };
      visits.set(JSON.stringify(stack), visit);
      const key = keyOf(setup);
      if (visit.points.some((point) => point.key === key)) continue;
      visit.points.push({ key, name: `${title}: ${label}`, setup });
    }
  }
  const size = ({ stored }: Setup) => stored ?? Number.MAX_SAFE_INTEGER;
  const services = (setup: Setup) => JSON.stringify(setup.services) ?? '';
  for (const { points } of visits.values()) {
    points.sort(
      ({ setup: a }, { setup: b }) => size(a) - size(b) || services(a).localeCompare(services(b)),
    );
  }
  return [...visits.values()];
}
