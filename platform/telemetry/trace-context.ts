import { randomBytes } from 'node:crypto';

/** A span's place in a trace, in lower-case hex. */
export interface TraceContext {
  traceId: string;
  spanId: string;
  /** Absent on the root of a trace. */
  parentId?: string;
}

/** A later version may add fields, which W3C Trace Context tells us to ignore. */
const TRACEPARENT =
  /^(?!ff|00.{53}-)[\da-f]{2}-(?!0{32})([\da-f]{32})-(?!0{16})([\da-f]{16})-([\da-f]{2})(?:-|$)/;

/** `undefined` for a header that is absent or malformed. */
export function parseTraceparent(
  header: string | undefined,
): (TraceContext & { isSampled: boolean }) | undefined {
  const [, traceId, spanId, flags] = (header && TRACEPARENT.exec(header)) || [];
  if (!traceId || !spanId) return undefined;
  return { traceId, spanId, isSampled: Number(`0x${flags}`) % 2 === 1 };
}

export function sampledContext(header: string | undefined): TraceContext | undefined {
  const context = parseTraceparent(header);
  return context?.isSampled ? context : undefined;
}

export function traceparentOf({ traceId, spanId }: TraceContext): string {
  return `00-${traceId}-${spanId}-01`;
}

/** A new span under `parent`, or the root of a new trace. */
export function childOf(parent: TraceContext | undefined): TraceContext {
  return {
    traceId: parent?.traceId ?? randomBytes(16).toString('hex'),
    spanId: randomBytes(8).toString('hex'),
    parentId: parent?.spanId,
  };
}
