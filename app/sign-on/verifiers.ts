import { LRUCache } from 'lru-cache';
import type { TokenIssuer } from '../../platform/identity/identity.ts';
import { SESSION_PREFIX, type Sessions } from '../../platform/store/sessions.ts';
import type { Store } from '../../platform/store/store.ts';
import { apiKeyVerifier, leasedVerifier, type Verifier } from '../access/authentication.ts';
import { explainOutage } from './outage.ts';
import type { SignOn } from './routes.ts';

const JWT = /^[\w-]+\.[\w-]+\.[\w-]*$/;
/** A signature costs more than the rest of a request, so it is checked this often at most. */
const RECHECK_MS = 30_000;

/** One for each kind of token that this deployment takes. Sessions end when LDAP is turned off. */
export function createVerifiers(store: Store, { issuer, passwords }: SignOn): Verifier[] {
  return [
    ...(issuer ? [accessTokenVerifier(issuer)] : []),
    ...(passwords ? [sessionVerifier(store.sessions)] : []),
    apiKeyVerifier(store.keys),
  ];
}

function sessionVerifier(sessions: Sessions): Verifier {
  const verify = leasedVerifier((token) => sessions.userOf(token));
  return (token) => (token.startsWith(SESSION_PREFIX) ? verify(token) : undefined);
}

function accessTokenVerifier(issuer: TokenIssuer): Verifier {
  const checked = new LRUCache<string, { user: string; until: number }>({ max: 2000 });

  async function verify(token: string) {
    const known = checked.get(token);
    if (known && Date.now() < known.until) return known;
    const verdict = await issuer.verify(token).catch(explainOutage);
    if ('user' in verdict) {
      const until = Math.min(verdict.expiresAt, Date.now() + RECHECK_MS);
      checked.set(token, { user: verdict.user, until });
    }
    return verdict;
  }

  return (token) => (JWT.test(token) ? verify(token) : undefined);
}
