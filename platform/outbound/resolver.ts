import { lookup, Resolver, SERVFAIL, TIMEOUT } from 'node:dns/promises';

export type Resolve = (host: string) => Promise<string[]>;

interface Sources {
  dns: { resolve4: Resolve; resolve6: Resolve };
  /** Knows the hosts file and the search domains too. */
  system: Resolve;
}

const LOCALHOST = /(^|\.)localhost$/;

/**
 * Asks DNS first. The system's resolver runs on a few threads that the whole process shares, so
 * it gets only names that DNS has promptly denied: a silent name server must hold up nobody else.
 */
export function createResolver({ dns, system }: Sources = machineSources()): Resolve {
  return async (host) => {
    if (LOCALHOST.test(host)) return ['127.0.0.1', '::1'];
    const answers = await Promise.allSettled([dns.resolve4(host), dns.resolve6(host)]);
    const addresses = answers.flatMap((answer) => ('value' in answer ? answer.value : []));
    if (addresses.length > 0) return addresses;
    for (const answer of answers) {
      if ('reason' in answer && [TIMEOUT, SERVFAIL].includes(answer.reason.code)) {
        throw answer.reason;
      }
    }
    return system(host);
  };
}

function machineSources(): Sources {
  return {
    dns: new Resolver({ timeout: 1000, tries: 2 }),
    system: async (host) => (await lookup(host, { all: true })).map(({ address }) => address),
  };
}
