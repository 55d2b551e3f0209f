import { describe, expect, it } from 'vitest';
import type { Measurements } from './measure.ts';
import { judge } from './verdicts.ts';

const at = (perSecond: number, ms = 0, processes = {}) => ({
  load: {},
  confirmed: { perSecond, latencyMs: { p50: ms, p99: ms } },
  processes,
});
const used = (gateway: number, consumer: number, listener: number) => ({
  'gateway-1': { memoryMb: [gateway / 2, gateway] },
  'consumer-1': { memoryMb: [consumer] },
  'listener-1': { memoryMb: [listener] },
  kafka: { memoryMb: [900] },
});

describe('the verdicts', () => {
  it('rest on medians, and on the most memory used', () => {
    const measured = {
      blockTimeoutMs: 100,
      peak: {
        baseline: [at(10), at(100), at(110)],
        single: [at(700, 0, used(200, 100, 600)), at(100), at(800, 0, used(150, 190, 600))],
        batch: [at(990), at(5000), at(900)],
      },
      lone: [at(0, 150), at(0, 900), at(0, 190)],
      halfPeak: { baseline: [at(0, 400), at(0, 600)], single: [at(0, 501)] },
      small: { stored: 10, write: [at(100)], list: [at(100)], read: [at(100)] },
      large: { stored: 100, write: [at(80)], list: [at(79)], read: [at(150)] },
      fill: at(0, 0, used(210, 200, 600)),
    } as unknown as Measurements;

    expect(judge(measured).map(({ result, met }) => [result, met])).toEqual([
      ['7×: 700 against 100 a second', true],
      ['9.9×: 990 against 100 a second', false],
      ['190 ms', true],
      [expect.stringMatching(/^501 ms .* against 500 ms/), false],
      ['−20%: 80 against 100 a second', true],
      ['−21%: 79 against 100 a second', false],
      ['+50%: 150 against 100 a second', true],
      ['210 MB at most; +5% after the first round', true],
      ['200 MB at most; +100% after the first round', false],
      ['600 MB at most; +0% after the first round', false],
    ]);
  });
});
