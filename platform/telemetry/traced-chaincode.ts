import type { Invocation } from '../../chaincode/fabric/invocation.ts';
import { childOf, sampledContext, type TraceContext, traceparentOf } from './trace-context.ts';
import type { Tracer } from './tracer.ts';

const MOST_TRACES = 500;

/** One batch may carry requests of many traces, so the chaincode is given a list. */
export function joinContexts(contexts: TraceContext[]): string {
  return contexts.slice(0, MOST_TRACES).map(traceparentOf).join();
}

/** Records one run of the chaincode in each trace that its batch carried. */
export function traceInvocation(tracer: Tracer, run: Omit<Invocation, 'name'>): void {
  const { txId, startedAt, durationMs, failed } = run;
  for (const traceparent of run.traceparent?.split(',', MOST_TRACES) ?? []) {
    const endorsement = sampledContext(traceparent);
    if (!endorsement) continue;
    tracer.record({
      name: 'chaincode',
      context: childOf(endorsement),
      startedAt,
      endedAt: startedAt + durationMs,
      tags: { txId, error: failed || undefined },
    });
  }
}
