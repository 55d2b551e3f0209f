import type { Ledger } from '../platform/ledger/ledger.ts';
import type { Store } from '../platform/store/store.ts';
import type { Log } from '../platform/telemetry/log.ts';
import type { Metrics } from '../platform/telemetry/metrics.ts';
import type { DirectoryCache } from './access/directory-cache.ts';
import type { Intake } from './intake/intake.ts';

/** What every group of routes is built from. */
export interface Context {
  store: Store;
  ledger: Ledger;
  directory: DirectoryCache;
  intake: Intake;
  log: Log;
  metrics: Metrics;
}
