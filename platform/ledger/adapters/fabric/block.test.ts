import { describe, expect, it } from 'vitest';
import { decodeBlock } from './block.ts';
import { DeliverResponse } from './messages.ts';
import { blockOf, encode, envelopeOf, fabric } from './protos.fixture.ts';

const decode = (block: object) =>
  decodeBlock(
    DeliverResponse.decode(encode(fabric.protos.DeliverResponse, { block })).block!,
    'ours',
  );

const envelope = envelopeOf('tx', { _lifecycle: { a: '1' }, ours: { b: 'Zürich 😀' } });

describe('a block', () => {
  it("gives our own chaincode's writes, with who signed and when", () => {
    expect(decode(blockOf(1, [envelope])).transactions).toEqual([
      {
        txId: 'tx',
        mspId: 'Org1MSP',
        timestamp: '2023-11-14T22:13:20.005Z',
        validationCode: 'VALID',
        writes: [{ key: 'b', value: 'Zürich 😀' }],
      },
    ]);
  });

  it("gives an invalid transaction Fabric's name for its verdict, and no writes", () => {
    const verdicts = Object.entries<number>(fabric.protos.TxValidationCode).filter(
      ([, code]) => code > 0 && code < 254,
    );
    const block = decode(
      blockOf(
        1,
        verdicts.map(() => envelope),
        verdicts.map(([, code]) => code),
      ),
    );
    expect(block.transactions).toMatchObject(
      verdicts.map(([validationCode]) => ({ validationCode, writes: [] })),
    );
  });

  it('passes over configuration and rubbish, and survives an absurd clock', () => {
    const envelopes = [
      envelopeOf('config', {}, 1),
      Buffer.from('rubbish'),
      envelopeOf('late', {}, 3, 2 ** 52),
    ];
    expect(decode(blockOf(1, envelopes, [0, 2, 0])).transactions).toMatchObject([
      { txId: 'late', timestamp: '1970-01-01T00:00:00.000Z' },
    ]);
  });

  it('is refused without verdicts', () => {
    expect(() => decode(blockOf(1, [envelope], []))).toThrow('has not been validated');
  });

  it('notices changed data', () => {
    const block = blockOf(1, [envelope]);
    expect(decode(block).isIntact()).toBe(true);
    expect(decode({ ...block, data: { data: [envelopeOf('other', {})] } }).isIntact()).toBe(false);
  });
});
