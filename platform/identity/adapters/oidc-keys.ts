import { createLocalJWKSet, errors, type JSONWebKeySet, type JWTVerifyGetKey } from 'jose';
import { z } from 'zod';
import { pause } from '../../async/pause.ts';
import { readBounded } from '../../async/read-bounded.ts';
import { IdentityUnavailableError } from '../identity.ts';

/** How long a key that the provider has withdrawn may still be trusted. */
const FRESH_MS = 5 * 60_000;
/** Anyone can send a token with an unknown key id, so fetches are spaced out. */
const BETWEEN_FETCHES_MS = 1000;
const FETCH_MS = 5000;
const MAX_BYTES = 1024 * 1024;

const discoveryShape = z.object({ issuer: z.string(), jwks_uri: z.url() });

/** The issuer's signing keys, found on first use and again when a token names a new one. */
export function providerKeys(issuer: string): JWTVerifyGetKey {
  let known: { find: JWTVerifyGetKey; at: number } | undefined;
  let fetching: Promise<JWTVerifyGetKey> | undefined;
  let nextFetchAt = 0;

  async function fetchInTurn(): Promise<JWTVerifyGetKey> {
    await pause(Math.max(0, nextFetchAt - performance.now()));
    nextFetchAt = performance.now() + BETWEEN_FETCHES_MS;
    try {
      known = { find: await discoverKeys(issuer), at: performance.now() };
      return known.find;
    } catch (cause) {
      throw new IdentityUnavailableError(`Could not get the keys of ${issuer}`, { cause });
    } finally {
      fetching = undefined;
    }
  }

  return async (header, token) => {
    if (known && performance.now() - known.at < FRESH_MS) {
      try {
        return await known.find(header, token);
      } catch (error) {
        if (!(error instanceof errors.JWKSNoMatchingKey)) throw error;
      }
    }
    fetching ??= fetchInTurn();
    return (await fetching)(header, token);
  };
}

async function discoverKeys(issuer: string): Promise<JWTVerifyGetKey> {
  const address = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
  const found = discoveryShape.parse(await fetchJson(address));
  if (found.issuer !== issuer) throw new Error(`The provider calls itself ${found.issuer}`);
  const keys = new URL(found.jwks_uri);
  if (keys.protocol !== 'https:' && keys.origin !== new URL(issuer).origin) {
    throw new Error(`${keys} is not an https address`);
  }
  return createLocalJWKSet((await fetchJson(keys.href)) as JSONWebKeySet);
}

async function fetchJson(url: string): Promise<unknown> {
  const answer = await fetch(url, { redirect: 'error', signal: AbortSignal.timeout(FETCH_MS) });
  const bytes = await readBounded(answer, MAX_BYTES);
  if (!answer.ok) throw new Error(`${url} answered ${answer.status}`);
  return JSON.parse(bytes.toString());
}
