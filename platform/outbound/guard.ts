import { isIP } from 'node:net';
import { withDeadline } from '../async/deadline.ts';
import { type Allowance, bareHost, isPermitted } from './allowance.ts';
import type { Resolve } from './resolver.ts';

const RESOLVE_DEADLINE_MS = 5000;

export class AddressRefusedError extends Error {
  override readonly name = 'AddressRefusedError';
}

/**
 * The addresses of a host that a user named. Connect to these and never to the name, which may
 * resolve otherwise next time. Fails with an `AddressRefusedError` if any of them is not
 * permitted, and with the resolver's error if there are none.
 */
export type Guard = (hostname: string) => Promise<string[]>;

export function createGuard(allowed: readonly Allowance[], resolve: Resolve): Guard {
  return async (hostname) => {
    const host = bareHost(hostname);
    const addresses = isIP(host)
      ? [host]
      : await withDeadline(resolve(host), RESOLVE_DEADLINE_MS, `Resolving ${host}`);
    if (addresses.length === 0) throw new Error(`${host} has no address`);
    if (addresses.every((address) => isPermitted(host, address, allowed))) return addresses;
    throw new AddressRefusedError(`${host} is not public, and is not allowed`);
  };
}
