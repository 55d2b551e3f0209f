import { describe, expect, it } from 'vitest';
import { SETTINGS } from '../../cli/settings/settings.ts';
import type { Rig } from '../rig/rig.ts';
import { SWEEPS } from './catalogue.ts';
import { renderSweep } from './findings.ts';
import { measureSweeps, type Results } from './measure.ts';
import { planVisits } from './plan.ts';
import type { Sweep } from './sweep.ts';

const sweep: Sweep = {
  title: 'Lines',
  knob: '`--lines`',
  papers: 'Less is faster.',
  points: {
    short: { load: { lines: 1 } },
    broken: { load: { lines: 2 } },
    long: { load: { lines: 4 } },
    elsewhere: { stack: { orderers: 3 } },
  },
};

/** Rigs that confirm 1,000 lines a second, fail with two lines, and cannot have three orderers. */
async function measure(results: Results) {
  const seen = { opened: 0, discarded: 0, saved: 0 };
  const rig = {
    use: async () => false,
    fill: async () => undefined,
    discard: async () => void seen.discarded++,
    async measure(load: { lines: number }) {
      if (load.lines === 2) throw new Error('Requests failed');
      return { load, phasesMs: {}, confirmed: { perSecond: 1000 / load.lines, latencyMs: {} } };
    },
  };
  const session = {
    signal: new AbortController().signal,
    say: () => undefined,
    async openRig(flags: object) {
      if ('orderers' in flags) throw new Error('No stack');
      seen.opened++;
      return rig as unknown as Rig;
    },
  };
  await measureSweeps(session, [sweep], { seconds: 1, results, save: () => seen.saved++ });
  return seen;
}

describe('sweeps', () => {
  it('save after each point, go on past a failure, and resume with what failed', async () => {
    const results: Results = {};
    expect(await measure(results)).toEqual({ opened: 2, discarded: 2, saved: 4 });
    const text = renderSweep('lines', sweep, results);
    expect(text).toContain('failed: Requests failed');
    expect(text).toContain('failed: No stack');
    expect(text).toContain('"short" had 4× the rate of "long".');
    expect(await measure(results)).toEqual({ opened: 1, discarded: 1, saved: 2 });
  });

  it('share the reference point, and query the ledger before anything else grows it', () => {
    const visits = planVisits([SWEEPS.endorsement!, SWEEPS['event-source']!, SWEEPS.queries!]);
    expect(visits.map(({ points }) => points.length)).toEqual([1, 1, 1, 8]);
    const sizes = planVisits([SWEEPS['batch-size']!, SWEEPS.queries!])[0]!.points.map(
      ({ setup }) => setup.stored,
    );
    expect(sizes).toEqual([
      ...Array(4).fill(2000),
      ...Array(4).fill(20_000),
      ...Array(4).fill(undefined),
    ]);
  });

  it.each(Object.entries(SWEEPS))(
    '%s turns real settings and compares its own points',
    (_, each) => {
      const tunings = Object.values(each.points).flatMap(({ services }) =>
        Object.values(services ?? {}),
      );
      for (const [name, value] of tunings.flatMap((tuning) => Object.entries(tuning))) {
        if (name !== 'processes') SETTINGS[name as keyof typeof SETTINGS].parse(String(value));
      }
      expect(Object.keys(each.points)).toEqual(
        expect.arrayContaining(each.contrasts?.flat() ?? []),
      );
    },
  );
});
