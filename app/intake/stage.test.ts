import { expect, it, onTestFinished, vi } from 'vitest';
import { Stage } from './stage.ts';

const RUN_MS = 4;

/** Adds a job at each of these times. Gives each run's start and number of jobs. */
async function runsFor(arrivalsMs: number[]): Promise<[number, number][]> {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const start = performance.now();
  const runs: [number, number][] = [];
  const run = async (inputs: number[]) => {
    runs.push([performance.now() - start, inputs.length]);
    await new Promise((resolve) => setTimeout(resolve, RUN_MS));
    return inputs;
  };
  const stage = new Stage(run, 1000, { leastMs: 25, mostMs: 50, lullMs: 10 });
  const outputs: number[] = [];
  for (const ms of arrivalsMs) setTimeout(async () => outputs.push(await stage.add(ms, 1)), ms);
  await vi.runAllTimersAsync();
  expect(outputs).toEqual(arrivalsMs);
  return runs;
}

/** A fake `setImmediate` may take a millisecond. */
const near = (ms: number) => expect.toSatisfy((at: number) => at >= ms && at <= ms + 2);

it('runs jobs that do not overlap at once', async () => {
  expect(await runsFor([0, 10, 20])).toEqual([0, 10, 20].map((ms) => [near(ms), 1]));
});

it('leaves the least gap once no more jobs come', async () => {
  expect(await runsFor([0, 2, 6, 9])).toEqual([
    [near(0), 1],
    [near(25), 3],
  ]);
});

it('waits on until a lull', async () => {
  expect(await runsFor([0, 2, 20, 28])).toEqual([
    [near(0), 1],
    [near(38), 3],
  ]);
});

it('leaves no more than the greatest gap while jobs keep coming', async () => {
  expect(await runsFor([0, 2, 11, 20, 29, 38, 47, 56])).toEqual([
    [near(0), 1],
    [near(50), 6],
    [near(75), 1],
  ]);
});
