import { webcrypto } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createRequire } from 'node:module';
import { credentials, makeGenericClientConstructor } from '@grpc/grpc-js';
import { Extension, X509CertificateGenerator } from '@peculiar/x509';
import protobuf from 'protobufjs';
import { peer } from './shim.ts';

const load = createRequire(createRequire(import.meta.url).resolve('fabric-shim'));
const { common, msp } = load('@hyperledger/fabric-protos');
const { Type } = peer.ChaincodeMessage;

/** A certificate with attributes where Fabric CA puts them. */
export async function certificateWith(attrs?: Record<string, string>): Promise<string> {
  const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
  const keys = await webcrypto.subtle.generateKey(algorithm, false, ['sign', 'verify']);
  const extensions = attrs && [
    new Extension('1.2.3.4.5.6.7.8.1', false, Buffer.from(JSON.stringify({ attrs }))),
  ];
  const request = {
    serialNumber: '01',
    name: 'CN=client',
    keys,
    signingAlgorithm: algorithm,
    extensions,
  };
  return (await X509CertificateGenerator.createSelfSigned(request, webcrypto as any)).toString(
    'pem',
  );
}

function signedProposal(certificate: string, transient: Record<string, Buffer>): any {
  const creator = new msp.SerializedIdentity()
    .setMspid('Org1MSP')
    .setIdBytes(Buffer.from(certificate));
  const header = new common.Header()
    .setChannelHeader(new common.ChannelHeader().setChannelId('recharges').serializeBinary())
    .setSignatureHeader(
      new common.SignatureHeader().setCreator(creator.serializeBinary()).serializeBinary(),
    );
  const payload = new peer.ChaincodeProposalPayload().setInput(Buffer.from('input'));
  for (const [name, value] of Object.entries(transient))
    payload.getTransientmapMap().set(name, value);
  const proposal = new peer.Proposal()
    .setHeader(header.serializeBinary())
    .setPayload(payload.serializeBinary());
  return new peer.SignedProposal().setProposalBytes(proposal.serializeBinary());
}

/** The values of a message's one repeated field. */
function repeated(bytes: Uint8Array): Uint8Array[] {
  const reader = protobuf.Reader.create(bytes);
  const values = [];
  while (reader.pos < reader.len && reader.uint32()) values.push(reader.bytes());
  return values;
}

/** A peer's side of the chaincode protocol, over a map. With `bulk`, it speaks Fabric 3.1's. */
export class MockPeer {
  readonly state = new Map<string, Uint8Array>();
  /** Each message from the chaincode, with the number of keys in it. */
  readonly heard: { type: number; keys: number }[] = [];
  /** When set, every question gets this error. */
  fault: string | undefined;
  private readonly events = new EventEmitter();
  private readonly client: any;
  private readonly stream: any;
  readonly registered: Promise<string[]> = once(this.events, 'registered');

  constructor(
    port: number,
    private readonly bulk?: number,
  ) {
    const Client = makeGenericClientConstructor(peer.ChaincodeService, 'Chaincode');
    this.client = new Client(`127.0.0.1:${port}`, credentials.createInsecure());
    this.stream = this.client.connect();
    this.stream.on('data', (message: any) => this.hear(message)).on('error', () => undefined);
  }

  async invoke(
    certificate: string,
    args: string[],
    transient: Record<string, Buffer> = {},
  ): Promise<{ status: number; message: string }> {
    await this.registered;
    const input = new peer.ChaincodeInput().setArgsList(args.map((arg) => Buffer.from(arg)));
    this.send(Type.TRANSACTION, input.serializeBinary(), signedProposal(certificate, transient));
    return (await once(this.events, 'completed'))[0];
  }

  send(type: number, payload: Uint8Array = Buffer.of(), proposal?: any): void {
    const message = new peer.ChaincodeMessage().setType(type as 0).setPayload(payload);
    this.stream.write(message.setTxid('tx').setChannelId('recharges').setProposal(proposal));
  }

  close(): void {
    this.stream.cancel();
    this.client.close();
  }

  private hear(message: any): void {
    const type = message.getType();
    const payload = message.getPayload_asU8();
    const note = <Item>(items: Item[]) => {
      this.heard.push({ type, keys: items.length });
      return items;
    };
    if (type === Type.REGISTER) {
      this.send(Type.REGISTERED);
      const { bulk } = this;
      this.send(Type.READY, bulk ? Buffer.of(8, 1, 16, bulk, 24, 1, 32, bulk) : undefined);
      this.events.emit('registered', peer.ChaincodeID.deserializeBinary(payload).getName());
    } else if (type === Type.COMPLETED) {
      this.events.emit('completed', peer.Response.deserializeBinary(payload).toObject());
    } else if (this.fault) {
      this.send(Type.ERROR, Buffer.from(this.fault));
    } else if (type === Type.GET_STATE) {
      note([payload]);
      this.send(Type.RESPONSE, this.state.get(peer.GetState.deserializeBinary(payload).getKey()));
    } else if (type === 25) {
      const values = protobuf.Writer.create();
      for (const key of note(repeated(payload))) {
        values.uint32(10).bytes(this.state.get(Buffer.from(key).toString()) ?? Buffer.of());
      }
      this.send(Type.RESPONSE, values.finish());
    } else if (type === Type.PUT_STATE || type === 24) {
      for (const record of note(type === 24 ? repeated(payload) : [payload])) {
        const write = peer.PutState.deserializeBinary(record);
        this.state.set(write.getKey(), Buffer.from(write.getValue_asU8()));
      }
      this.send(Type.RESPONSE);
    } else {
      note([]);
    }
  }
}
