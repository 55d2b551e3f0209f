import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';

/** The SDK's generated messages and services, so that our own decoder is checked against another. */
const load = createRequire(createRequire(import.meta.url).resolve('fabric-common'));
export const fabric: any = load('fabric-protos');

const { common, protos, msp, rwset, kvrwset } = fabric;

export const encode = (type: any, fields: object): Buffer => type.encode(fields).finish();

/** An endorser transaction, with its writes by namespace. */
export function envelopeOf(
  txId: string,
  writes: Record<string, Record<string, string>>,
  type = 3,
  seconds = 1_700_000_000,
): Buffer {
  const ns_rwset = Object.entries(writes).map(([namespace, values]) => ({
    namespace,
    rwset: encode(kvrwset.KVRWSet, {
      reads: [{ key: 'read', version: { block_num: 1 } }],
      writes: Object.entries(values).map(([key, value]) => ({ key, value: Buffer.from(value) })),
    }),
  }));
  const extension = encode(protos.ChaincodeAction, {
    results: encode(rwset.TxReadWriteSet, { ns_rwset }),
  });
  const action = {
    proposal_response_payload: encode(protos.ProposalResponsePayload, { extension }),
  };
  const creator = encode(msp.SerializedIdentity, { mspid: 'Org1MSP' });
  const payload = encode(common.Payload, {
    header: {
      channel_header: encode(common.ChannelHeader, {
        type,
        tx_id: txId,
        timestamp: { seconds, nanos: 5e6 },
      }),
      signature_header: encode(common.SignatureHeader, { creator }),
    },
    data: encode(protos.Transaction, {
      actions: [{ payload: encode(protos.ChaincodeActionPayload, { action }) }],
    }),
  });
  return encode(common.Envelope, { payload });
}

export function blockOf(
  number: number,
  envelopes: Buffer[] = [],
  verdicts = envelopes.map(() => 0),
): any {
  const data_hash = createHash('sha256').update(Buffer.concat(envelopes)).digest();
  return {
    header: { number, data_hash, ...(number > 0 && { previous_hash: Buffer.alloc(32, 7) }) },
    data: { data: envelopes },
    metadata: { metadata: [Buffer.of(), Buffer.of(), Buffer.from(verdicts)] },
  };
}

export interface SeenProposal {
  fcn: string;
  txId: string;
  certificate: string;
  transient: Record<string, Buffer>;
  bytes: Buffer;
  signature: Buffer;
}

export function readProposal({ proposal_bytes: bytes, signature }: any): SeenProposal {
  const proposal = protos.Proposal.decode(bytes);
  const header = common.Header.decode(proposal.header);
  const payload = protos.ChaincodeProposalPayload.decode(proposal.payload);
  const { creator } = common.SignatureHeader.decode(header.signature_header);
  return {
    fcn: protos.ChaincodeInvocationSpec.decode(
      payload.input,
    ).chaincode_spec.input.args[0].toString(),
    txId: common.ChannelHeader.decode(header.channel_header).tx_id,
    certificate: msp.SerializedIdentity.decode(creator).id_bytes.toString(),
    transient: payload.TransientMap,
    bytes,
    signature,
  };
}

export function readSeekStart(envelope: any): number {
  const seek = fabric.orderer.SeekInfo.decode(common.Payload.decode(envelope.payload).data);
  return Number(seek.start.specified.number);
}
