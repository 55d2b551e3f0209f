import { pino } from 'pino';
import { describe, expect, it, onTestFinished } from 'vitest';
import { directoryBatches } from '../contract/entries.fixture.ts';
import { encodeBatch } from '../contract/wire.ts';
import type { Invocation } from './invocation.ts';
import { GET_STATE_MULTIPLE, WRITE_BATCH_STATE } from './messages.ts';
import { certificateWith, MockPeer } from './peer.fixture.ts';
import { startChaincode } from './server.ts';
import { readSettings } from './settings.ts';
import { peer as protos } from './shim.ts';

const { GET_STATE, KEEPALIVE, PUT_STATE } = protos.ChaincodeMessage.Type;
const submitter = await certificateWith({ 'counterfoil.submitter': 'true' });
const batch = encodeBatch(directoryBatches()[0]!.entries);

async function start() {
  const invocations: Invocation[] = [];
  const chaincode = await startChaincode({
    id: 'counterfoil:1',
    address: '127.0.0.1:0',
    log: pino({ level: 'silent' }),
    onInvoke: (invocation) => invocations.push(invocation),
  });
  onTestFinished(() => chaincode.stop());
  const connect = (bulk?: number) => {
    const peer = new MockPeer(chaincode.port, bulk);
    onTestFinished(() => peer.close());
    return peer;
  };
  return { chaincode, connect, invocations };
}

describe('the chaincode service', () => {
  it("writes the same key by key as in bulk, within each peer's own limit", async () => {
    const { connect } = await start();
    const [old, modern] = [connect(), connect(2)];
    for (const peer of [old, modern]) {
      expect(await peer.registered).toEqual(['counterfoil:1']);
      expect(await peer.invoke(submitter, ['apply'], { batch })).toMatchObject({ status: 200 });
    }
    const types = ({ heard }: MockPeer) => new Set(heard.map(({ type }) => type));
    expect(types(old)).toEqual(new Set([GET_STATE, PUT_STATE]));
    expect(types(modern)).toEqual(new Set([GET_STATE_MULTIPLE, WRITE_BATCH_STATE]));
    expect(Math.max(...modern.heard.map(({ keys }) => keys))).toBe(2);
    expect(modern.state.size).toBeGreaterThan(2);
    expect(modern.state).toEqual(old.state);
  });

  it.each([undefined, { 'counterfoil.submitter': 'false' }])(
    'takes no batch from a member with attributes %j',
    async (attributes) => {
      const peer = (await start()).connect();
      const member = await certificateWith(attributes);
      expect(await peer.invoke(member, ['apply'], { batch })).toMatchObject({ status: 500 });
      expect(await peer.invoke(member, ['ping'])).toMatchObject({ status: 500 });
      expect(peer.state.size).toBe(0);
    },
  );

  it('says what is wrong with a call, and serves the next', async () => {
    const peer = (await start()).connect();
    expect((await peer.invoke(submitter, ['mint'])).message).toContain(
      'apply, declareFormat, query, extract, ping',
    );
    expect((await peer.invoke(submitter, ['apply'])).message).toContain('"batch" is missing');
    expect(await peer.invoke(submitter, ['query', '{'])).toMatchObject({ status: 500 });
    expect(await peer.invoke(submitter, ['ping'])).toMatchObject({ status: 200 });
  });

  it.each([undefined, 2])(
    "fails with the peer's words when it cannot read (bulk: %s)",
    async (bulk) => {
      const peer = (await start()).connect(bulk);
      peer.fault = 'CouchDB is not answering';
      const { status, message } = await peer.invoke(submitter, ['apply'], { batch });
      expect([status, message, peer.state.size]).toEqual([500, `Error: ${peer.fault}`, 0]);
    },
  );

  it('answers a keep-alive, on which the shim alone would exit', async () => {
    const peer = (await start()).connect();
    await peer.registered;
    peer.send(KEEPALIVE);
    await peer.invoke(submitter, ['ping']);
    expect(peer.heard[0]?.type).toBe(KEEPALIVE);
  });

  it('reports each run with its trace context, and stops with a peer still connected', async () => {
    const { chaincode, connect, invocations } = await start();
    await connect().invoke(submitter, ['ping'], { traceparent: Buffer.from('00-a-b-01') });
    expect(invocations).toMatchObject([
      { name: 'ping', txId: 'tx', traceparent: '00-a-b-01', failed: false },
    ]);
    await chaincode.stop();
    await expect(chaincode.ready()).rejects.toThrow('stopped');
  });

  it('names a missing setting, and never takes half of the TLS settings for none', () => {
    const env = { CHAINCODE_ID: 'counterfoil:1', CHAINCODE_SERVER_ADDRESS: '127.0.0.1:0' };
    expect(readSettings(env).tls).toBeUndefined();
    expect(() => readSettings({})).toThrow('CHAINCODE_ID');
    expect(() => readSettings({ ...env, CHAINCODE_TLS_CLIENT_CA: 'ca.pem' })).toThrow(
      'CHAINCODE_TLS_KEY',
    );
  });
});
