import type { LoadInput } from '../load/load.ts';
import { figure } from '../report/table.ts';
import { type StackFlags, spell } from '../rig/backing.ts';
import type { Rig, Services } from '../rig/rig.ts';
import type { Session } from '../rig/session.ts';

/** One way to run the paper's design, and the rate that it gave. */
export interface Trial {
  blocks: StackFlags;
  inFlight: number;
  perSecond: number;
}

export interface Baseline {
  rig: Rig;
  best: Trial;
  trials: Trial[];
}

const IN_FLIGHT = [128, 48, 320];

/** Tried after the product's own, which are cut too often to suit a transaction for each request. */
const OTHER_BLOCKS: StackFlags[] = [
  { 'block-size': 30, 'block-timeout': '500ms' },
  { 'block-size': 100, 'block-timeout': '1s' },
];

export function baselineServices(inFlight: number): Services {
  return { consumer: { BATCH_SIZE: 1, SIGNER: 'sdk', IN_FLIGHT: inFlight } };
}

/** Enough unconfirmed requests that the consumer never waits for one. */
export function baselineLoad(inFlight: number, seconds: number): LoadInput {
  return { seconds, window: inFlight + 100 };
}

/** By count, because a full window takes the baseline seconds to work off. */
export function warmUp(secondsOfRun: number): LoadInput {
  return { count: Math.ceil(50 * secondsOfRun) };
}

export function describeTrial({ blocks, inFlight }: Trial): string {
  return `IN_FLIGHT=${inFlight}, ${spell(blocks).join(' ') || 'the default block settings'}`;
}

/** Finds the baseline's best in-flight limit, then its best blocks. The winner's rig stays up. */
export async function searchBaseline(
  session: Session,
  own: Rig,
  seconds: number,
): Promise<Baseline> {
  const trials: Trial[] = [];

  async function attempt(rig: Rig, blocks: StackFlags, inFlight: number): Promise<Trial> {
    await rig.use(baselineServices(inFlight));
    // A new stack is colder than a new consumer.
    await rig.measure(warmUp(rig === own ? seconds : 2 * seconds));
    const { perSecond } = (await rig.measure(baselineLoad(inFlight, seconds))).confirmed;
    const trial = { blocks, inFlight, perSecond };
    session.say(`Baseline with ${describeTrial(trial)}: ${figure(perSecond)} a second`);
    trials.push(trial);
    return trial;
  }

  for (const inFlight of IN_FLIGHT) await attempt(own, {}, inFlight);
  let best = trials.reduce((a, b) => (b.perSecond > a.perSecond ? b : a));
  let winner = own;
  for (const blocks of OTHER_BLOCKS) {
    const rig = await session.openRig(blocks);
    // A block can fill only if more than its size is in flight.
    const inFlight = Math.max(best.inFlight, 2 * Number(blocks['block-size']));
    const trial = await attempt(rig, blocks, inFlight);
    const loser = trial.perSecond > best.perSecond ? winner : rig;
    if (loser === winner) [best, winner] = [trial, rig];
    if (loser !== own) await loser.discard();
  }
  return { rig: winner, best, trials };
}
