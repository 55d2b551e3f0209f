import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CommandError } from '../../platform/command-error.ts';
import { readJson, writeJson } from '../processes/files.ts';

export interface StackOptions {
  stateDb: 'leveldb' | 'couchdb';
  couchdbChunk: number;
  organisations: 2 | 3;
  ordering: 'raft' | 'bft';
  orderers: 1 | 3 | 4;
  gateways: number;
  consumers: number;
  listeners: number;
  /** The most transactions in a block. */
  blockSize: number;
  /** A block is cut at this size, so a larger transaction never waits for the time-out. */
  blockBytes: number;
  blockTimeoutMs: number;
  endorsement: 'both' | 'majority' | 'any';
  /** Unset: one validator for each core. */
  validatorPool?: number;
  eventSource: boolean;
  ordererChoice: 'leader' | 'follower';
  services: boolean;
  /** A Fabric CA for each organisation issues the identities. */
  ca: boolean;
  /** Each organisation has a deployment of its own. */
  perOrganisation: boolean;
  /** Prometheus and Jaeger run too. */
  monitoring: boolean;
}

export const DEFAULT_OPTIONS: StackOptions = {
  stateDb: 'leveldb',
  couchdbChunk: 4096,
  organisations: 2,
  ordering: 'raft',
  orderers: 1,
  gateways: 1,
  consumers: 1,
  listeners: 1,
  blockSize: 100,
  blockBytes: 16 * 1024,
  blockTimeoutMs: 100,
  endorsement: 'both',
  eventSource: false,
  ordererChoice: 'leader',
  services: true,
  ca: false,
  perOrganisation: false,
  monitoring: false,
};

/** What is settled when the channel is made, and the flag for each. */
const FIXED = {
  stateDb: '--state-db',
  organisations: '--organisations',
  ordering: '--ordering',
  orderers: '--orderers',
  blockSize: '--block-size',
  blockBytes: '--block-bytes',
  blockTimeoutMs: '--block-timeout',
  ca: '--ca',
  perOrganisation: '--per-organisation',
} as const;
const FIXED_NAMES = Object.keys(FIXED) as (keyof typeof FIXED)[];

/** The fewest of which one may fail, or lie. */
const BFT_ORDERERS = 4;

const keptPath = (dataDir: string) => join(dataDir, 'fabric', 'options.json');

function asFlag(flag: string, value: unknown): string {
  if (typeof value !== 'boolean') return `${flag} ${value}`;
  return value ? flag : `no ${flag}`;
}

/** Fills in what was not asked for: from the folder's channel if it has one, or the defaults. */
export function settleOptions(dataDir: string, asked: Partial<StackOptions>): StackOptions {
  const stored = readJson<Partial<StackOptions>>(keptPath(dataDir));
  // A channel that was made before an option existed has that option's default.
  const kept: Partial<StackOptions> = stored ? { ...DEFAULT_OPTIONS, ...stored } : {};
  const orderers = asked.ordering === 'bft' ? BFT_ORDERERS : DEFAULT_OPTIONS.orderers;
  const options: StackOptions = { ...DEFAULT_OPTIONS, orderers, ...kept, ...asked };
  const clashes = FIXED_NAMES.filter((name) => name in kept && kept[name] !== options[name]);
  if (clashes.length > 0) {
    const flags = (from: Partial<StackOptions>) =>
      clashes.map((name) => asFlag(FIXED[name], from[name])).join(' ');
    throw new CommandError(
      `The channel in ${dataDir} was made with ${flags(kept)}, and cannot take ${flags(options)}. Leave that out, or set COUNTERFOIL_DATA_DIR to a new folder.`,
    );
  }
  if ((options.ordering === 'bft') !== (options.orderers === BFT_ORDERERS)) {
    throw new CommandError('--ordering bft takes 4 orderers, and --ordering raft takes 1 or 3.');
  }
  if (options.ordererChoice === 'follower' && options.orderers !== 3) {
    throw new CommandError('--orderer-choice follower needs --orderers 3: a lone orderer leads.');
  }
  return options;
}

/** Call it just before the channel is made. */
export function keepFixedOptions(dataDir: string, options: StackOptions): void {
  if (existsSync(keptPath(dataDir))) return;
  writeJson(
    keptPath(dataDir),
    Object.fromEntries(FIXED_NAMES.map((name) => [name, options[name]])),
  );
}

/** The size at which the orderers cut a block. BFT has none: it pays no heed to PreferredMaxBytes. */
export function blockBytesOf({
  ordering,
  blockBytes,
}: Pick<StackOptions, 'ordering' | 'blockBytes'>): number | undefined {
  return ordering === 'raft' ? blockBytes : undefined;
}
