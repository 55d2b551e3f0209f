import { setMaxListeners } from 'node:events';
import { pause } from '../../platform/async/pause.ts';
import type { Deployment } from '../deployment.ts';
import { Client } from '../load/client.ts';
import { loadSchema } from '../load/load.ts';
import { MAKER, type Step, stepsOf } from '../load/steps.ts';
import { callOf } from '../load/writer.ts';

/** Counts of requests. */
export interface Flood {
  offeredPerSecond: number;
  accepted: number;
  /** With 429 or 503, and `Retry-After`. */
  refused: number;
  /** Any other answer, or none. */
  failed: number;
}

export const PER_CALL = 100;
const CONNECTIONS = 64;
const FILL_MS = 120_000;

/** One user who offers `rate` creates a second and never heeds a refusal. Every call is one buffer. */
export async function flood(
  deployment: Deployment,
  rate: number,
  signal: AbortSignal,
  onRefusal?: () => void,
): Promise<Flood> {
  const [create] = stepsOf(loadSchema.parse({})) as [Step];
  const [path, text] = callOf(create, Array(PER_CALL).fill(undefined));
  const body = Buffer.from(text);
  const client = new Client(deployment, CONNECTIONS);
  const counts = { accepted: 0, refused: 0, failed: 0 };
  const startedAt = performance.now();
  let due = 0;
  let offered = 0;

  async function send(): Promise<void> {
    while (!signal.aborted) {
      const earlyMs = startedAt + (due++ * PER_CALL * 1000) / rate - performance.now();
      if (earlyMs > 0) await pause(earlyMs, signal);
      if (signal.aborted) return;
      offered += PER_CALL;
      const { status, retryAfter } = (await client.call(MAKER, path, body).catch(() => {})) ?? {};
      const isRefusal = (status === 429 || status === 503) && Number(retryAfter) > 0;
      if (status === 202) counts.accepted += PER_CALL;
      else counts[isRefusal ? 'refused' : 'failed'] += PER_CALL;
      if (isRefusal) onRefusal?.();
    }
  }

  let seconds = 0;
  signal.addEventListener('abort', () => {
    seconds = (performance.now() - startedAt) / 1000;
  });
  await Promise.all(Array.from({ length: CONNECTIONS }, send)).finally(() => client.close());
  return { offeredPerSecond: offered && offered / seconds, ...counts };
}

/** Until then every call is accepted, which is slow enough to hold a flood back. */
export async function floodUntilRefused(
  deployment: Deployment,
  rate: number,
  signal: AbortSignal,
): Promise<Flood> {
  const ending = new AbortController();
  const end = () => ending.abort();
  const either = AbortSignal.any([signal, ending.signal]);
  setMaxListeners(0, either);
  const timer = setTimeout(end, FILL_MS);
  const flooded = await flood(deployment, rate, either, end).finally(() => clearTimeout(timer));
  signal.throwIfAborted();
  if (flooded.refused === 0) throw new Error('The backlog did not fill. Lower --backlog.');
  return flooded;
}
