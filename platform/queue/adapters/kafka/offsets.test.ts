import { expect, it, vi } from 'vitest';
import { Offsets } from './offsets.ts';

it('commits each partition up to its first unsettled message, and only when that moves', async () => {
  const offsets = new Offsets();
  const [first, second, third] = [4, 5, 9].map((offset) => offsets.hold(0, offset));
  offsets.hold(1, 70)();
  const write = vi.fn(async () => {});

  first!();
  third!();
  await offsets.commit(write);
  await offsets.commit(write);
  second!();
  await offsets.commit(write);

  expect(write.mock.calls.flat(2)).toEqual([
    { partition: 0, offset: '5' },
    { partition: 1, offset: '71' },
    { partition: 0, offset: '10' },
  ]);
});

it('does not count a commit that failed, since trimming trusts what is committed', async () => {
  const offsets = new Offsets();
  offsets.hold(0, 0)();
  await expect(offsets.commit(() => Promise.reject(new Error('Down')))).rejects.toThrow('Down');
  expect(offsets.committed()).toEqual([]);
  await offsets.commit(async () => {});
  expect(offsets.committed()).toEqual([{ partition: 0, offset: '1' }]);
});

it('notices a partition that goes back', () => {
  const offsets = new Offsets();
  offsets.hold(0, 7);
  expect([offsets.isRewound(0, 7), offsets.isRewound(0, 8)]).toEqual([true, false]);
});
