import type { TraceContext } from './trace-context.ts';

/** Something that has ended. Times are milliseconds since 1970. */
export interface Span {
  name: string;
  context: TraceContext;
  startedAt: number;
  /** Default: now. */
  endedAt?: number;
  tags: Record<string, string | number | boolean | undefined>;
}

export interface Tracer {
  /** Never waits and never throws: a span that cannot be sent is dropped. */
  record(span: Span): void;
  /** Makes one last, short attempt to send what is in hand. */
  close(): Promise<void>;
}

/** How many traced requests a process remembers between one step and the next. */
export const REMEMBERED = 10_000;

/** The tags by which Jaeger marks a failed span. */
export function failure(error: unknown): Span['tags'] {
  return { error: true, 'error.message': String(error).slice(0, 500) };
}
