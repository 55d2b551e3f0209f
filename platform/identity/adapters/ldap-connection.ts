import net from 'node:net';
import tls from 'node:tls';
import { Client, type Entry, type Filter } from 'ldapts';
import { withDeadline } from '../../async/deadline.ts';
import { IdentityUnavailableError } from '../identity.ts';

const STEP_MS = 10_000;

export interface LdapOptions {
  /** `ldaps://`, or `ldap://` for StartTLS. */
  url: string;
  /** PEM. The default is the authorities that Node trusts. */
  ca: string | undefined;
  /** Who searches. The default is nobody in particular. */
  account: { dn: string; password: string } | undefined;

  isUser: Filter;
  attributes: { login: string; id: string; name: string; email: string };
}

/** Runs `work` on one encrypted connection, bound as the account. */
export async function withConnection<T>(
  { url, ca, account }: LdapOptions,
  work: (client: Client) => Promise<T>,
): Promise<T> {
  const { protocol, hostname } = new URL(url);
  const host = hostname.replace(/^\[(.*)\]$/, '$1');
  const trust = { ca, host, servername: net.isIP(host) ? undefined : host };
  let socket: net.Socket | undefined;

  // ldapts reconnects by itself: unbound, and after StartTLS in the clear.
  const onlyOnce = (connect: (port: number) => net.Socket) => (port: number) => {
    if (socket) throw new Error('The connection was lost');
    socket = connect(port);
    return socket;
  };
  const connector =
    protocol === 'ldaps:'
      ? { createSecureConnection: onlyOnce((port) => tls.connect(port, trust)) as never }
      : { createConnection: onlyOnce((port) => net.connect(port, host)) as never };
  const client = new Client({ url, timeout: STEP_MS, connectTimeout: STEP_MS, ...connector });

  try {
    if (protocol === 'ldap:') await withDeadline(client.startTLS(trust), STEP_MS, 'StartTLS');
    if (account) await client.bind(account.dn, account.password);
    return await work(client);
  } catch (cause) {
    throw new IdentityUnavailableError(`Could not read ${url}`, { cause });
  } finally {
    socket?.destroy();
  }
}

/** The server spells an attribute's name in its own case. */
export function valuesOf(entry: Entry, attribute: string): string[] {
  return Object.entries(entry)
    .filter(([name]) => name.toLowerCase() === attribute.toLowerCase())
    .flatMap(([, values]) => [values].flat().map(String));
}

/** An entry with several ids could pass for any of them, so it has none. */
export function idOf(entry: Entry, { attributes }: LdapOptions): string | undefined {
  const ids = valuesOf(entry, attributes.id);
  return ids.length === 1 ? ids[0] : undefined;
}
