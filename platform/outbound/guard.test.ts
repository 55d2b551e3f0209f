import { describe, expect, test } from 'vitest';
import { parseAllowance } from './allowance.ts';
import { AddressRefusedError, createGuard } from './guard.ts';
import { createResolver } from './resolver.ts';

// A guard only judges text, and its resolver is a stub: nothing in this file can open a socket.
const judge = (addresses: string[], ...allowed: string[]) =>
  createGuard(
    allowed.map((text) => parseAllowance(text)!),
    async () => addresses,
  )('Receiver.test.');

test.each([
  ...['127.0.0.1', '0.0.0.0', '10.1.2.3', '172.16.0.1', '192.168.0.1', '169.254.1.1', '100.64.0.1'],
  ...['224.0.0.1', '255.255.255.255', '::', '::1', 'fe80::1', 'fd00::1', 'fec0::1', '::7f00:1'],
  ...['::ffff:127.0.0.1', '::ffff:11.0.0.1', '64:ff9b::a00:1', '2002:a00:1::', '2001::1'],
])('refuses a name that resolves to %s', async (address) => {
  await expect(judge([address])).rejects.toThrow(AddressRefusedError);
});

test('passes public addresses, unless a private one is among them', async () => {
  expect(await judge(['11.0.0.1', '2a00::1'])).toEqual(['11.0.0.1', '2a00::1']);
  await expect(judge(['11.0.0.1', '10.0.0.1'])).rejects.toThrow(AddressRefusedError);
});

test.each([
  ['10.1.2.3', '10.1.0.0/16', '10.2.0.0/16'],
  ['127.0.0.1', '127.0.0.1', '127.0.0.2'],
  ['::1', '[::1]', '0.0.0.0/0'],
  ['::ffff:10.0.0.1', '10.0.0.0/8', 'fd00::/8'],
  ['10.0.0.1', 'RECEIVER.test', 'test'],
])('%s is allowed by %s, and not by %s', async (address, allowing, other) => {
  expect(await judge([address], other, allowing)).toEqual([address]);
  await expect(judge([address], other)).rejects.toThrow(AddressRefusedError);
});

test.each(['*', '10.0.0.0/33', '10.1', 'http://host', 'host:80', '10.0.0.256'])(
  '%s is no allowance',
  (text) => expect(parseAllowance(text)).toBeUndefined(),
);

describe('the resolver', () => {
  const failing = (code: string) => () => Promise.reject(Object.assign(new Error(code), { code }));
  const resolving = (resolve4: () => Promise<string[]>) =>
    createResolver({
      dns: { resolve4, resolve6: failing('ENODATA') },
      system: async () => ['127.0.0.3'],
    });

  test('asks the system only for a name that DNS denies', async () => {
    expect(await resolving(async () => ['127.0.0.2'])('a.test')).toEqual(['127.0.0.2']);
    expect(await resolving(failing('ENOTFOUND'))('a.test')).toEqual(['127.0.0.3']);
    await expect(resolving(failing('ETIMEOUT'))('a.test')).rejects.toThrow('ETIMEOUT');
  });

  test('asks nobody about localhost', async () => {
    expect(await resolving(failing('ETIMEOUT'))('a.localhost')).toEqual(['127.0.0.1', '::1']);
  });
});
