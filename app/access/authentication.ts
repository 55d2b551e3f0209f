import type { IncomingMessage } from 'node:http';
import { LRUCache } from 'lru-cache';
import type { Keys } from '../../platform/store/store.ts';
import { Problem } from '../http/problem.ts';
import type { Caller } from './caller.ts';
import type { DirectoryCache } from './directory-cache.ts';
import { leased } from './lease.ts';

/** Gives the id of the user whom a bearer token names, or `undefined` if it does not know it. */
export type Verifier = (token: string) => Promise<string | undefined>;

/** Cheap enough to call again for as long as a stream is open. */
export type Authenticate = (request: IncomingMessage) => Promise<Caller>;

const BEARER = /^Bearer +([\x21-\x7e]+)$/i;

/** A token proves who is calling. The directory alone says what they are. */
export function createAuthentication(
  verifiers: readonly Verifier[],
  directory: DirectoryCache,
): Authenticate {
  return async (request) => {
    const token = BEARER.exec(request.headers.authorization ?? '')?.[1];
    if (!token)
      throw new Problem('UNAUTHENTICATED', 'Send a key as "Authorization: Bearer <key>".');
    for (const verify of verifiers) {
      const id = await verify(token);
      if (id === undefined) continue;
      const { users, units } = await directory.current();
      const user = users.get(id);
      const unit = user && units.get(user.unit);
      if (user && unit && !user.disabled) return { user, unit };
      throw new Problem('UNAUTHENTICATED', 'This user is disabled or not in the directory.');
    }
    throw new Problem('UNAUTHENTICATED', 'This key is unknown, revoked or expired.');
  };
}

export function apiKeyVerifier(keys: Keys): Verifier {
  const leases = new LRUCache<string, () => Promise<string | undefined>>({
    max: 2000,
    memoMethod: (secret) => leased(async () => (await keys.authenticate(secret))?.user),
  });
  return (token) => leases.memo(token)();
}
