import type { Ledger } from '../platform/ledger/ledger.ts';
import type { Store } from '../platform/store/store.ts';
import type { Log } from '../platform/telemetry/log.ts';
import type { Metrics } from '../platform/telemetry/metrics.ts';
import type { Authenticate } from './access/authentication.ts';
import type { DirectoryCache } from './access/directory-cache.ts';
import type { Feed } from './events/feed.ts';
import type { Intake } from './intake/intake.ts';

/** What every group of routes is built from. */
export interface Context {
  store: Store;
  ledger: Ledger;
  directory: DirectoryCache;
  authenticate: Authenticate;
  intake: Intake;
  feed: Feed;
  log: Log;
  metrics: Metrics;
}
