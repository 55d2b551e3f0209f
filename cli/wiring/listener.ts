import { startListener } from '../../listener-service/listener.ts';
import type { Service } from '../../platform/service.ts';
import type { Parts } from './parts.ts';

export function wireListener({ store, ledger, log, metrics }: Parts): Promise<Service> {
  return startListener({ store, ledger, log, metrics });
}
