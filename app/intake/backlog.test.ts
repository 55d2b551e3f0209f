import { expect, it } from 'vitest';
import type { Requests } from '../../platform/store/store.ts';
import { createMetrics } from '../../platform/telemetry/metrics.ts';
import { Backlog } from './backlog.ts';

it('turns away a user whose call did not fit until the next count, and nobody else', async () => {
  const requests = { backlog: async () => ({ total: 0, byUser: new Map() }) } as Requests;
  const backlog = new Backlog(requests, createMetrics(), 100);
  expect(() => backlog.reserve('noisy', 500)).toThrow('room for 90');
  expect(() => backlog.requireRoom('noisy', 1)).toThrow('Too many');
  backlog.requireRoom('quiet', 1);
  await backlog.refresh();
  backlog.requireRoom('noisy', 90);
});

it("leaves a quiet user room when a noisy user's requests are counted twice", async () => {
  const byUser = new Map([['noisy', 90]]);
  const requests = { backlog: async () => ({ total: 90, byUser }) } as Requests;
  const backlog = new Backlog(requests, createMetrics(), 100);
  const release = backlog.reserve('noisy', 90);
  await backlog.refresh();
  release(90);

  backlog.requireRoom('quiet', 9);
  expect(() => backlog.requireRoom('quiet', 10)).toThrow('room for 9');
  expect(() => backlog.requireRoom('noisy', 1)).toThrow('Too many');
});
