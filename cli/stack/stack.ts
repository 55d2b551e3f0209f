import { rmSync } from 'node:fs';
import { CommandError } from '../command-error.ts';
import { descriptionPath, type StackDescription } from './description.ts';
import { fabricRequirements, startFabric } from './fabric/fabric.ts';
import { writeJson } from './files.ts';
import { kafkaRequirements, startKafka } from './kafka.ts';
import { keepFixedOptions, type StackOptions } from './options.ts';
import { answers, eventually } from './patience.ts';
import { isFree } from './ports.ts';
import { postgresRequirement, startPostgres } from './postgres.ts';
import { findPrograms } from './programs.ts';
import { type Door, planServices, serviceProcess } from './services.ts';
import type { Supervisor } from './supervisor.ts';

/** Resolves once a demo user's request can succeed. The caller stops the supervisor either way. */
export async function startStack(
  supervisor: Supervisor,
  options: StackOptions,
  door: Door,
): Promise<StackDescription> {
  const { dataDir, report } = supervisor;
  rmSync(descriptionPath(dataDir), { force: true });
  const programs = findPrograms([
    ...fabricRequirements(process.env, options),
    ...kafkaRequirements(process.env),
    postgresRequirement(process.env),
  ]);
  if (options.services && !(await isFree(door.port, door.host))) {
    throw new CommandError(
      `Cannot listen on port ${door.port} of ${door.host}. Change COUNTERFOIL_PORT or COUNTERFOIL_HOST.`,
    );
  }
  const plans = await planServices(supervisor.ports, options, door);
  keepFixedOptions(dataDir, options);

  report(`Starting Fabric, Kafka and PostgreSQL, with data and logs in ${dataDir}`);
  const announced = <T>(name: string, starting: Promise<T>) =>
    starting.then((started) => {
      report(`${name} is up`);
      return started;
    });
  const [fabric, kafka, postgres] = await Promise.all([
    announced('Fabric', startFabric(supervisor, programs, options)),
    announced('Kafka', startKafka(supervisor, programs)),
    announced('PostgreSQL', startPostgres(supervisor, programs)),
  ]);

  const serviceMetrics = plans.map(({ name, opsUrl }) => [name, `${opsUrl}/metrics`]);
  const description: StackDescription = {
    ...options,
    gateways: plans.flatMap(({ url }) => url ?? []),
    profile: fabric.profile,
    databaseUrl: postgres.url,
    kafkaBrokers: kafka.brokers,
    metrics: { ...fabric.metrics, ...Object.fromEntries(serviceMetrics) },
  };
  // It holds the database's password.
  writeJson(descriptionPath(dataDir), description, 0o600);

  const shared = {
    COUNTERFOIL_DATA_DIR: dataDir,
    COUNTERFOIL_FABRIC_PROFILE: fabric.profile,
    COUNTERFOIL_KAFKA_BROKERS: kafka.brokers.join(','),
    COUNTERFOIL_DATABASE_URL: postgres.url,
  };
  // Further gateways start later, and find the demo keys that the first one issued.
  const further = plans.filter(({ url }) => url && url !== description.gateways[0]);
  for (const wave of [plans.filter((plan) => !further.includes(plan)), further]) {
    await Promise.all(wave.map((plan) => supervisor.start(serviceProcess(plan, shared))));
  }
  for (const { name, url, opsUrl } of plans) {
    const ready = () => answers(`${url ?? opsUrl}/readyz`);
    await eventually(`${name} to be ready`, ready, supervisor.signal);
  }
  return description;
}
