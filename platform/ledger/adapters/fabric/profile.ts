import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';

/** A peer or an orderer. */
export interface NodeProfile {
  name: string;
  url: string;
  /** The authorities that its TLS certificate may come from. */
  pem: string | undefined;
  grpcOptions: Record<string, string | number | boolean>;
}

export interface PeerProfile extends NodeProfile {
  mspId: string;
  endorsingPeer: boolean;
  chaincodeQuery: boolean;
  eventSource: boolean;
}

export interface KeyPair {
  certificate: string;
  key: string;
}

export interface Profile {
  channel: string;
  chaincode: string;
  peers: PeerProfile[];
  orderers: NodeProfile[];
  /** Paths, by organisation. */
  submitters: Map<string, KeyPair>;
  /** PEM, for nodes that demand mutual TLS. */
  clientTls: KeyPair | undefined;
}

const text = z.string().min(1);
const named = <Value extends z.ZodType>(value: Value) => z.record(z.string(), value);
const keyPair = z.strictObject({ certificate: text, key: text });
const role = z.boolean().default(true);
const roles = z.object({ endorsingPeer: role, chaincodeQuery: role, eventSource: role });
const node = z.object({
  url: z.string().regex(/^grpcs?:\/\/[^/]+$/, 'Expected grpcs://host:port or grpc://host:port'),
  tlsCACerts: z
    .object({ path: text.optional(), pem: text.or(z.array(text)).optional() })
    .optional(),
  grpcOptions: named(z.union([z.string(), z.number(), z.boolean()])).default({}),
});
const document = z.object({
  organizations: named(z.object({ mspid: text, peers: z.array(text).default([]) })),
  channels: named(z.object({ orderers: z.array(text).optional(), peers: named(roles.nullable()) })),
  peers: named(node),
  orderers: named(node),
  counterfoil: z.strictObject({
    channel: text,
    chaincode: text,
    submitters: named(keyPair),
    clientTls: keyPair.optional(),
  }),
});

function fail(detail: string): never {
  throw new Error(detail);
}

async function interpret(source: string, folder: string): Promise<Profile> {
  const parsed = document.safeParse(parse(source));
  const profile = parsed.data ?? fail(z.prettifyError(parsed.error));
  const { channel, chaincode, submitters, clientTls } = profile.counterfoil;
  const members = profile.channels[channel] ?? fail(`channels.${channel} is missing`);
  const read = (path: string) => readFile(resolve(folder, path), 'utf8');

  async function nodeOf(section: 'peers' | 'orderers', name: string): Promise<NodeProfile> {
    const { url, tlsCACerts, grpcOptions } =
      profile[section][name] ?? fail(`${section}.${name} is missing`);
    const pem = tlsCACerts?.path
      ? await read(tlsCACerts.path)
      : [tlsCACerts?.pem].flat().join('\n');
    if (url.startsWith('grpcs:') && !pem) fail(`${section}.${name}.tlsCACerts is missing`);
    return { name, url, pem: pem || undefined, grpcOptions };
  }

  const organisations = Object.values(profile.organizations);
  const peers = await Promise.all(
    Object.entries(members.peers).map(async ([name, given]) => {
      const owner = organisations.find(({ peers }) => peers.includes(name));
      const mspId = owner?.mspid ?? fail(`no entry of organizations lists ${name}`);
      return { ...(await nodeOf('peers', name)), ...roles.parse(given ?? {}), mspId };
    }),
  );
  const ordererNames = members.orderers ?? Object.keys(profile.orderers);
  for (const needed of ['endorsingPeer', 'eventSource'] as const) {
    if (!peers.some((peer) => peer[needed])) fail(`channels.${channel} has no ${needed}`);
  }
  if (ordererNames.length === 0) fail(`channels.${channel} has no orderer`);
  if (Object.keys(submitters).length === 0) fail('counterfoil.submitters is empty');
  return {
    channel,
    chaincode,
    peers,
    orderers: await Promise.all(ordererNames.map((name) => nodeOf('orderers', name))),
    submitters: new Map(
      Object.entries(submitters).map(([mspId, { certificate, key }]) => [
        mspId,
        { certificate: resolve(folder, certificate), key: resolve(folder, key) },
      ]),
    ),
    clientTls: clientTls && {
      certificate: await read(clientTls.certificate),
      key: await read(clientTls.key),
    },
  };
}

/** Reads a connection profile, JSON or YAML, with our own section. Paths are relative to it. */
export async function readProfile(path: string): Promise<Profile> {
  try {
    return await interpret(await readFile(path, 'utf8'), dirname(path));
  } catch (cause) {
    throw new Error(`The connection profile ${path} cannot be used: ${(cause as Error).message}`);
  }
}
