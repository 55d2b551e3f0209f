import { join } from 'node:path';
import type { StackOptions } from './options.ts';

/** What `stack.json` tells the tools that drive or watch a running stack. */
export interface StackDescription extends Omit<StackOptions, 'gateways'> {
  /** The address of each gateway. */
  gateways: string[];
  /** The path of Fabric's connection profile. */
  profile: string;
  databaseUrl: string;
  kafkaBrokers: string[];
  /** Each process's Prometheus address, by its name in `processes.json`. */
  metrics: Record<string, string>;
}

export function descriptionPath(dataDir: string): string {
  return join(dataDir, 'stack.json');
}
