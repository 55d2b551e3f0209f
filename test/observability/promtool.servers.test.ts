import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { packagePath } from '../../platform/package-root.ts';
import { createMetrics } from '../../platform/telemetry/metrics.ts';
import { addProcessMetrics } from '../../platform/telemetry/process-metrics.ts';
import { lacking } from './programs.fixture.ts';

const lacks = lacking('promtool');

function promtool(args: string[], input?: string): void {
  const { status, stdout, stderr } = spawnSync('promtool', args, { input, timeout: 60_000 });
  expect(status, `${stdout}${stderr}`).toBe(0);
}

test.skipIf(lacks)(`the alerts pass their unit tests${lacks}`, () => {
  promtool(['test', 'rules', packagePath('ops', 'prometheus', 'alerts.test.yml')]);
});

test.skipIf(lacks)(`a service's metrics pass promtool's checks${lacks}`, async () => {
  const { registry, phase, agreementActions } = createMetrics();
  addProcessMetrics(registry);
  phase.observe({ phase: 'accept' }, 1);
  agreementActions.inc({ action: 'create', status: 'CREATED' });
  promtool(['check', 'metrics'], await registry.metrics());
});
