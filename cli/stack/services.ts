import { isIPv6 } from 'node:net';
import type { StackOptions } from './options.ts';
import { counterfoilCommand } from './own-command.ts';
import { answers } from './patience.ts';
import { LOOPBACK, type Ports } from './ports.ts';
import type { ProcessSpec } from './supervised-process.ts';
import { TIER } from './tiers.ts';

/** Where the first gateway listens. Port 0 means a free one. */
export interface Door {
  host: string;
  port: number;
}

/** One gateway, consumer or listener, with its ports chosen. */
export interface ServicePlan {
  name: string;
  args: string[];
  settings: Record<string, string>;
  /** Its own /healthz, /readyz and /metrics. */
  opsUrl: string;
  /** A gateway's API. */
  url?: string;
}

const WILDCARDS = ['0.0.0.0', '::'];

function urlOf(host: string, port: number): string {
  const reachable = WILDCARDS.includes(host) ? LOOPBACK : host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}

export async function planServices(
  ports: Ports,
  options: StackOptions,
  door: Door,
): Promise<ServicePlan[]> {
  if (!options.services) return [];

  async function plan(name: string, args: string[], host: string): Promise<ServicePlan> {
    const opsPort = await ports.claim(`${name}.operations`);
    const settings = { COUNTERFOIL_HOST: host, COUNTERFOIL_OPS_PORT: String(opsPort) };
    return { name, args, settings, opsUrl: urlOf(host, opsPort) };
  }

  const plans: ServicePlan[] = [];
  for (let number = 1; number <= options.gateways; number++) {
    const gateway = await plan(`gateway-${number}`, ['gateway', '--demo'], door.host);
    const port = (number === 1 && door.port) || (await ports.claim(gateway.name));
    gateway.settings.COUNTERFOIL_PORT = String(port);
    plans.push({ ...gateway, url: urlOf(door.host, port) });
  }
  for (const kind of ['consumer', 'listener'] as const) {
    for (let number = 1; number <= options[`${kind}s`]; number++) {
      plans.push(await plan(`${kind}-${number}`, [kind], LOOPBACK));
    }
  }
  return plans;
}

/** `shared` holds the settings that the whole deployment has in common. */
export function serviceProcess(plan: ServicePlan, shared: Record<string, string>): ProcessSpec {
  return {
    name: plan.name,
    ...counterfoilCommand(plan.args, { ...shared, ...plan.settings }),
    tier: TIER.service,
    ready: () => answers(`${plan.opsUrl}/healthz`),
  };
}
