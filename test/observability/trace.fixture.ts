import { randomBytes } from 'node:crypto';
import type { SeenSpan } from './collector.fixture.ts';

export const PATIENTLY = { timeout: 45_000, interval: 100 };

/** What hangs under a request's `send`. */
export const STEPS = ['queue', 'batch', 'endorse', 'chaincode', 'order', 'block', 'notify'];

export function callersTrace(flags = '01') {
  const [traceId, spanId] = [randomBytes(16).toString('hex'), randomBytes(8).toString('hex')];
  return { traceId, spanId, headers: { traceparent: `00-${traceId}-${spanId}-${flags}` } };
}

/** The steps that are reached from a request's `send` by following parents. */
export function stepsOf(spans: SeenSpan[], requestId: string): string[] {
  const below = (parent: SeenSpan): SeenSpan[] =>
    spans
      .filter(({ traceId, parentId }) => traceId === parent.traceId && parentId === parent.spanId)
      .flatMap((child) => [child, ...below(child)]);
  const found = spans
    .filter(({ name, tags }) => name === 'send' && tags.requestId === requestId)
    .flatMap(below);
  return STEPS.filter((step) => found.some(({ name }) => name === step));
}
