import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readProfile } from './profile.ts';

const YAML = `
organizations:
  Org1: { mspid: Org1MSP, peers: [peer0] }
channels:
  recharges:
    orderers: [second, first]
    peers:
      peer0: { chaincodeQuery: false }
peers:
  peer0: { url: 'grpcs://localhost:7051', tlsCACerts: { path: ca.pem } }
orderers:
  first: { url: 'grpcs://localhost:7050', tlsCACerts: { pem: inline } }
  second: { url: 'grpc://localhost:8050' }
counterfoil:
  channel: recharges
  chaincode: counterfoil
  submitters:
    Org1MSP: { certificate: cert.pem, key: key.pem }
`;

async function read(source: string) {
  const folder = await mkdtemp(join(tmpdir(), 'counterfoil-profile-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, 'ca.pem'), 'from a file');
  await writeFile(join(folder, 'profile.yaml'), source);
  return { folder, profile: await readProfile(join(folder, 'profile.yaml')) };
}

describe('a connection profile', () => {
  it("has paths relative to itself, roles that default to true, and the channel's orderers", async () => {
    const { folder, profile } = await read(YAML);
    expect(profile).toMatchObject({
      peers: [{ mspId: 'Org1MSP', pem: 'from a file', endorsingPeer: true, chaincodeQuery: false }],
      orderers: [{ name: 'second' }, { name: 'first', pem: 'inline' }],
    });
    expect(profile.submitters.get('Org1MSP')?.key).toBe(join(folder, 'key.pem'));
  });

  it.each([
    ['channel: recharges', 'channel: other', 'channels.other is missing'],
    ['chaincode: counterfoil', '', 'counterfoil.chaincode'],
    ['grpcs://localhost:7051', 'localhost:7051', 'peers.peer0.url'],
    [', tlsCACerts: { path: ca.pem }', '', 'peers.peer0.tlsCACerts is missing'],
    ['peers: [peer0]', 'peers: []', 'no entry of organizations lists peer0'],
    ['chaincodeQuery', 'eventSource', 'has no eventSource'],
  ])('names the fault when "%s" becomes "%s"', async (good, bad, fault) => {
    await expect(read(YAML.replace(good, bad))).rejects.toThrow(fault);
  });
});
