import { Counter, Gauge, Histogram, Registry } from 'prom-client';

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60];
const SIZES = [1, 2, 5, 10, 25, 50, 100, 250, 500, 1000];

export interface Metrics {
  registry: Registry;
  accepted: Counter<'action'>;
  refused: Counter<'code'>;
  outcomes: Counter<'action' | 'status'>;
  backlog: Gauge;
  backlogAge: Gauge;
  /** `phase` is accept, queue, endorse, order, settle, project or notify. */
  phase: Histogram<'phase'>;
  batchSize: Histogram;
  blockTransactions: Histogram;
  conflicts: Counter;
  resubmissions: Counter<'reason'>;
  deadLetters: Counter;
  listenerLag: Gauge;
  eventStreams: Gauge;
  webhookDeliveries: Counter<'result'>;
  mails: Counter<'result'>;
}

/** No label takes a value that a user chooses, so the number of series is bounded. */
export function createMetrics(): Metrics {
  const registry = new Registry();
  const about = <Label extends string>(name: string, help: string, ...labelNames: Label[]) => ({
    name: `counterfoil_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  return {
    registry,
    accepted: new Counter(about('requests_accepted_total', 'Requests given a receipt.', 'action')),
    refused: new Counter(about('requests_refused_total', 'Calls refused at the door.', 'code')),
    outcomes: new Counter(
      about('request_outcomes_total', 'Final outcomes stored.', 'action', 'status'),
    ),
    backlog: new Gauge(about('backlog_requests', 'Accepted requests that have no outcome yet.')),
    backlogAge: new Gauge(about('backlog_age_seconds', 'Age of the oldest such request.')),
    phase: new Histogram({
      ...about('phase_seconds', 'Time spent in each phase of the pipeline.', 'phase'),
      buckets: SECONDS,
    }),
    batchSize: new Histogram({
      ...about('batch_requests', 'Requests in each submitted transaction.'),
      buckets: SIZES,
    }),
    blockTransactions: new Histogram({
      ...about('block_transactions', 'Transactions in each stored block.'),
      buckets: SIZES,
    }),
    conflicts: new Counter(about('conflicts_total', 'Batches that a read conflict made invalid.')),
    resubmissions: new Counter(about('resubmissions_total', 'Batches tried again.', 'reason')),
    deadLetters: new Counter(about('dead_letters_total', 'Messages given up for good.')),
    listenerLag: new Gauge(about('listener_lag_blocks', 'Blocks that are not yet in the store.')),
    eventStreams: new Gauge(about('event_streams', 'Open event streams.')),
    webhookDeliveries: new Counter(
      about('webhook_deliveries_total', 'Attempts to post an event.', 'result'),
    ),
    mails: new Counter(about('mails_total', 'Attempts to send a digest.', 'result')),
  };
}
