import { createRequire } from 'node:module';
import type { Span } from '../tracer.ts';

/** What we use of `jaeger-client`. Its published types cover none of these classes. */
interface Library {
  Tracer: new (
    service: string,
    reporter: { setProcess(name: string, tags: unknown): void; report(span: unknown): void },
    sampler: unknown,
  ) => object;
  ConstSampler: new (decision: boolean) => unknown;
  Span: new (
    tracer: object,
    name: string,
    context: unknown,
    startedAt: number,
  ) => { addTags(tags: object): void; finish(endedAt: number): void };
  SpanContext: {
    withStringIds(trace: string, span: string, parent: string | null, flags: number): unknown;
  };
}

interface HttpSender {
  setProcess(process: object): void;
  append(span: unknown): void;
  flush(done: (spans: number, error?: string) => void): void;
  /** Cuts its connections, which fails a flush in hand. It can be used again. */
  close(): void;
}

const load = createRequire(import.meta.url);
const jaeger: Library = load('jaeger-client');
const thrift = load('jaeger-client/dist/src/thrift.js').default;
const HttpSender = load('jaeger-client/dist/src/reporters/http_sender.js').default;

const SAMPLED = 1;

export interface Collector {
  /** Has no deadline of its own: the library never acts on its time-out. */
  post(spans: Required<Span>[]): Promise<void>;
  hangUp(): void;
}

/** Jaeger's Thrift over HTTP. A user name and password in `endpoint` are sent as basic auth. */
export function connectCollector(service: string, endpoint: string): Collector {
  const { username, password } = new URL(endpoint);
  const sender: HttpSender = new HttpSender({
    endpoint,
    username: decodeURIComponent(username),
    password: decodeURIComponent(password),
    maxSpanBatchSize: Number.POSITIVE_INFINITY,
  });
  const reporter = {
    setProcess: (serviceName: string, tags: unknown) =>
      sender.setProcess({ serviceName, tags: thrift.getThriftTags(tags) }),
    report: (span: unknown) => sender.append(thrift.spanToThrift(span)),
  };
  const tracer = new jaeger.Tracer(service, reporter, new jaeger.ConstSampler(true));

  function append({ name, context, startedAt, endedAt, tags }: Required<Span>): void {
    const { traceId, spanId, parentId = null } = context;
    const ids = jaeger.SpanContext.withStringIds(traceId, spanId, parentId, SAMPLED);
    const span = new jaeger.Span(tracer, name, ids, startedAt);
    span.addTags(Object.fromEntries(Object.entries(tags).filter(([, is]) => is !== undefined)));
    // A span may begin on another machine's clock.
    span.finish(Math.max(startedAt, endedAt));
  }

  return {
    post: (spans) =>
      new Promise((resolve, reject) => {
        spans.forEach(append);
        sender.flush((_count, error) => (error ? reject(new Error(error)) : resolve()));
      }),
    hangUp: () => sender.close(),
  };
}
