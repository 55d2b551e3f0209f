import { spawnSync } from 'node:child_process';
import { expect, vi } from 'vitest';
import { pause } from '../../platform/async/pause.ts';
import type { Stack } from '../support/stack.ts';

const PATIENCE = { timeout: 90_000, interval: 100 };

export const KINDS = [
  'gateway',
  'consumer',
  'listener',
  'chaincode',
  'peer',
  'orderer',
  'kafka',
  'postgres',
] as const;

export type Kind = (typeof KINDS)[number];

export const namesOf = (stack: Stack, kind: Kind) =>
  Object.keys(stack.pids())
    .filter((name) => name.startsWith(kind))
    .sort();

/** The sum of a metric's series in one process. */
export async function measure(stack: Stack, name: string, metric: string): Promise<number> {
  const response = await fetch(stack.metrics[name]!, { signal: AbortSignal.timeout(20_000) });
  const series = (await response.text()).matchAll(new RegExp(`^${metric}(?:{.*})? (.+)$`, 'gm'));
  return [...series].reduce((sum, [, value]) => sum + Number(value), 0);
}

/** Of the orderers, the Raft leader. Of any other kind, one chosen by `random`. */
export async function chooseVictim(stack: Stack, kind: Kind, random: () => number) {
  const names = namesOf(stack, kind);
  if (kind !== 'orderer') return names[Math.floor(random() * names.length)]!;
  return vi.waitFor(async () => {
    for (const name of names) {
      if (await measure(stack, name, 'consensus_etcdraft_is_leader')) return name;
    }
    throw new Error('No orderer leads');
  }, PATIENCE);
}

/** Resolves when the stack has started another in its place. */
export async function kill(stack: Stack, name: string): Promise<void> {
  const pid = stack.pids()[name]!;
  process.kill(pid, 'SIGKILL');
  await vi.waitFor(() => expect(stack.pids()[name] ?? pid).not.toBe(pid), PATIENCE);
}

/** Keeps these processes stopped for as long as `work` takes. */
export async function whileFrozen(stack: Stack, names: string[], work: () => Promise<unknown>) {
  const pids = names.flatMap((name) => withChildren(stack.pids()[name]!));
  const signalAll = (signal: NodeJS.Signals) => {
    for (const pid of pids) signalIfAlive(pid, signal);
  };
  signalAll('SIGSTOP');
  await work().finally(() => signalAll('SIGCONT'));
}

export const freeze = (stack: Stack, name: string, ms: number) =>
  whileFrozen(stack, [name], () => pause(ms));

/** PostgreSQL serves each connection from a child, which would carry on without its parent. */
function withChildren(pid: number): number[] {
  const { stdout } = spawnSync('pgrep', ['-P', `${pid}`], { encoding: 'utf8' });
  return [pid, ...(stdout?.match(/\d+/g) ?? []).map(Number)];
}

function signalIfAlive(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}
