import { collectDefaultMetrics, type Registry } from 'prom-client';

/** Gauges named like counters, which `promtool check metrics` refuses. Each has a twin by type. */
const MISNAMED = ['handles', 'requests', 'resources'].map((kind) => `nodejs_active_${kind}_total`);

/** Adds the processor time, memory and event loop of this process. */
export function addProcessMetrics(registry: Registry): void {
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  for (const name of MISNAMED) registry.removeSingleMetric(name);
}
