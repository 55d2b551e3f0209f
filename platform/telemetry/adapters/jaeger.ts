import { withDeadline } from '../../async/deadline.ts';
import { repeat } from '../../async/repeat.ts';
import type { Log } from '../log.ts';
import type { Span, Tracer } from '../tracer.ts';
import { connectCollector } from './jaeger-client.ts';

export const MOST_SPANS = 10_000;
/** Encoding blocks the event loop, so a post is kept small. */
const SPANS_PER_POST = 200;
const EVERY_MS = 500;
const LAST_ATTEMPT_MS = 2000;

export interface JaegerOptions {
  service: string;
  endpoint: string;
  log: Log;
  onDropped?: (spans: number) => void;
  timeoutMs?: number;
}

/** Sends one post at a time, from a bounded buffer. The library's own reporter bounds nothing. */
export function openJaegerTracer(options: JaegerOptions): Tracer {
  const { service, endpoint, log, onDropped, timeoutMs = 5000 } = options;
  const collector = connectCollector(service, endpoint);
  const waiting: Required<Span>[] = [];
  let isFailing = false;

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      const spans = waiting.splice(0, SPANS_PER_POST);
      await withDeadline(collector.post(spans), timeoutMs, 'Sending spans').catch((error) => {
        collector.hangUp();
        onDropped?.(spans.length);
        throw error;
      });
      isFailing = false;
    }
  }

  function warnOnce(err: unknown): void {
    if (!isFailing) log.warn({ err }, 'The collector is not taking spans');
    isFailing = true;
  }

  const stop = repeat(EVERY_MS, drain, warnOnce);
  return {
    record(span) {
      if (waiting.length < MOST_SPANS) waiting.push({ endedAt: Date.now(), ...span });
      else onDropped?.(1);
    },
    async close() {
      await withDeadline(stop().then(drain), LAST_ATTEMPT_MS, 'Sending spans').catch(warnOnce);
      waiting.length = 0;
      collector.hangUp();
    },
  };
}
