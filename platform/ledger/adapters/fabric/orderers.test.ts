import { describe, expect, it, vi } from 'vitest';
import { BATCH, finish, MockNode, openMockLedger, PATIENTLY } from './network.fixture.ts';

describe('ordering', () => {
  it('moves on from an orderer that refuses during an election, and stays with the next', async () => {
    const orderers = [new MockNode(), new MockNode(), new MockNode()];
    orderers[0]!.hasLeader = false;
    const { ledger } = await openMockLedger({ orderers });
    await (await ledger.endorse(BATCH)).submit();
    orderers[0]!.hasLeader = true;
    await (await ledger.endorse(BATCH)).submit();
    expect(orderers.map(({ envelopes }) => envelopes.length)).toEqual([1, 2, 0]);
  });

  it('is unavailable, and not ready, while no orderer has a leader', async () => {
    const orderer = Object.assign(new MockNode(), { hasLeader: false });
    const { ledger } = await openMockLedger({ orderers: [orderer] });
    const { txId, submit } = await ledger.endorse(BATCH);
    await expect(submit()).rejects.toMatchObject({ code: 'UNAVAILABLE', txId });
    await expect(ledger.ping()).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    orderer.hasLeader = true;
    await expect(ledger.ping()).resolves.toBeUndefined();
  });

  it('settles when the stream ends without a reply', async () => {
    const orderer = new MockNode();
    orderer.onBroadcast = (stream) => stream.end();
    const { ledger } = await openMockLedger({ orderers: [orderer], timeoutMs: 600_000 });
    await expect((await ledger.endorse(BATCH)).submit()).rejects.toMatchObject({
      code: 'UNAVAILABLE',
    });
  });

  it('moves on from an orderer that never answers', async () => {
    const [frozen, healthy] = [new MockNode(), new MockNode()];
    frozen.onBroadcast = () => undefined;
    const { ledger } = await openMockLedger({ orderers: [frozen, healthy], timeoutMs: 300 });
    await vi.waitFor(async () => (await ledger.endorse(BATCH)).submit(), PATIENTLY);
    expect(healthy.envelopes.length).toBeGreaterThan(0);
  });

  it.each([
    [400, true, 'BATCH_FAILED'],
    [413, true, 'BATCH_FAILED'],
    [400, false, 'UNAVAILABLE'],
    [403, true, 'UNAVAILABLE'],
  ])('takes status %i, with the probe passing (%s), for %s', async (status, hasLeader, code) => {
    const orderer = Object.assign(new MockNode(), { hasLeader });
    orderer.onBroadcast = (stream) => finish(stream, { status });
    const { ledger } = await openMockLedger({ orderers: [orderer] });
    await expect((await ledger.endorse(BATCH)).submit()).rejects.toMatchObject({ code });
  });
});
