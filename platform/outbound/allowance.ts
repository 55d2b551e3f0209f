import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** A host that may have any address, or a range that any host may be in. */
export type Allowance = { host: string } | { range: [Address, number] };

const HOST_NAME = /^([a-z0-9_-]+\.)*[a-z_][a-z0-9_-]*$/;
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** Without an IPv6 address's brackets or a name's final dot. */
export function bareHost(host: string): string {
  return host.toLowerCase().replace(/^\[(.*)\]$|\.$/, '$1');
}

/** Reads a name, an address or a CIDR range. Gives `undefined` for anything else. */
export function parseAllowance(text: string): Allowance | undefined {
  const host = bareHost(text);
  if (HOST_NAME.test(host)) return { host };
  const family = isIP(host.split('/')[0] ?? '');
  const range = host.includes('/') ? host : `${host}/${family === 4 ? 32 : 128}`;
  return family && ipaddr.isValidCIDR(range) ? { range: ipaddr.parseCIDR(range) } : undefined;
}

export function isPermitted(host: string, address: string, allowed: readonly Allowance[]): boolean {
  const parsed = ipaddr.parse(address);
  const forms = [parsed, ipaddr.process(address)];
  return (
    isPublic(parsed) ||
    allowed.some((one) =>
      'host' in one ? one.host === host : forms.some((form) => isIn(form, one.range)),
    )
  );
}

/** Every special range is out, those that wrap an IPv4 address in an IPv6 one included. */
function isPublic(address: Address): boolean {
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || isIn(address, GLOBAL_IPV6));
}

function isIn(address: Address, range: [Address, number]): boolean {
  return address.kind() === range[0].kind() && address.match(range);
}
