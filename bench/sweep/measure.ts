import { isRead, loadSchema } from '../load/load.ts';
import { figure } from '../report/table.ts';
import type { Rig } from '../rig/rig.ts';
import type { Session } from '../rig/session.ts';
import type { Report } from '../run.ts';
import { planVisits } from './plan.ts';
import type { Setup, Sweep } from './sweep.ts';

export type Result = Report | { failure: string };

/** By the key of each setup. */
export type Results = Record<string, Result>;

async function measurePoint(rig: Rig, setup: Setup, seconds: number): Promise<Report> {
  const { services = {}, load = {}, stored = 0 } = setup;
  const restarted = await rig.use(services);
  await rig.fill(stored);
  // Reads are many and short, so half the time tells as much.
  const reads = isRead(loadSchema.parse(load));
  const length = reads ? seconds / 2 : seconds;
  // Even in a warm process, this load may take a route that none has taken yet.
  await rig.measure({ ...load, seconds: length * (reads || restarted ? 0.8 : 0.3) });
  return rig.measure({ ...load, seconds: length });
}

/** Measures every point that `results` lacks. A point that fails is noted, and the rest go on. */
export async function measureSweeps(
  session: Session,
  sweeps: Sweep[],
  { seconds, results, save }: { seconds: number; results: Results; save(): void },
): Promise<void> {
  for (const { stack, points } of planVisits(sweeps)) {
    let opening: Promise<Rig> | undefined;
    const discard = () =>
      opening?.then(
        (rig) => rig.discard(),
        () => undefined,
      );
    for (const { key, name, setup } of points) {
      if (session.signal.aborted || (results[key] && !('failure' in results[key]))) continue;
      opening ??= session.openRig(stack);
      let rig: Rig | undefined;
      try {
        rig = await opening;
        const report = await measurePoint(rig, setup, seconds);
        results[key] = report;
        session.say(`${name}: ${figure(report.confirmed.perSecond)} a second`);
      } catch (error) {
        if (session.signal.aborted) continue;
        results[key] = { failure: (error as Error).message };
        session.say(`${name} failed: ${(error as Error).message}`);
        // What a failed point left unfinished would slow the next, so that gets a new stack.
        if (rig) {
          await discard();
          opening = undefined;
        }
      }
      save();
    }
    await discard();
  }
}
