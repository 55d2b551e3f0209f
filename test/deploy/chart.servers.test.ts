import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { supervised } from '../support/servers.ts';
import { CHART, helm, podOf, render } from './chart.fixture.ts';
import { CLUSTER_PROGRAMS, startCluster } from './cluster.fixture.ts';
import { onPath } from './programs.fixture.ts';

const SERVICES = ['gateway', 'consumer', 'listener'];
const PEERS = ['peer0', 'peer1'];
const EVERYTHING = {
  image: { repository: 'example.com/counterfoil', pullSecrets: ['pull'] },
  fabric: { peerLabels: { role: 'peer' } },
  settings: { MAX_BACKLOG: 1_000_000, KAFKA_TLS: true, JOURNAL_INCOME: 'Income $(HOME)' },
  secretSettings: { KAFKA_PASSWORD: { secret: 'kafka', key: 'password' } },
  secretFiles: ['kafka-ca'],
  documents: { existingClaim: 'documents' },
  chaincode: {
    peers: PEERS.map((name) => ({
      name,
      packageId: `counterfoil:${name}`,
      peerLabels: { peer: name },
      tlsSecret: `${name}-tls`,
    })),
  },
  networkPolicy: {
    clients: [{ podSelector: { matchLabels: { role: 'ingress' } } }],
    egress: [{ to: [{ ipBlock: { cidr: '10.0.0.0/8' } }] }],
  },
};

describe.runIf(onPath('helm'))('the chart (needs helm)', () => {
  test.each([{}, EVERYTHING])('passes a strict lint (%#)', async (values) => {
    const report = await helm(['lint', '--strict', '--kube-version=1.34.0', CHART], values);
    expect(report).toContain('0 chart(s) failed');
  });

  test.each([
    ['a misspelt key', { gatway: {} }],
    ['no replicas', { gateway: { replicas: 0 } }],
    ['a broker without a port', { kafka: { brokers: ['kafka'] } }],
    ['a database URL in the clear', { database: { url: 'postgres://a:b@db/c' } }],
    ['a password in the clear', { settings: { KAFKA_PASSWORD: 'secret' } }],
    ['a setting with its prefix', { settings: { COUNTERFOIL_BATCH_SIZE: 1 } }],
    ['a port that the probes would miss', { settings: { PORT: 80 } }],
    ['a chaincode without its package', { chaincode: { peers: [{ name: 'peer0' }] } }],
  ])('refuses %s', async (_, values) => {
    await expect(render(values)).rejects.toThrow("values don't meet the specifications");
  });

  test('takes secrets by reference, and passes other settings as written', async () => {
    const objects = await render(EVERYTHING);
    expect(objects.map(({ kind }) => kind)).not.toContain('Secret');
    const from = (name: string, key: string) => ({ valueFrom: { secretKeyRef: { name, key } } });
    for (const component of [...SERVICES, 'migrate']) {
      expect(podOf(objects, component).spec.containers[0].env).toEqual(
        expect.arrayContaining([
          { name: 'COUNTERFOIL_DATABASE_URL', ...from('counterfoil-database', 'url') },
          { name: 'COUNTERFOIL_KAFKA_PASSWORD', ...from('kafka', 'password') },
          { name: 'COUNTERFOIL_BLOCK_SIZE', value: '100' },
          { name: 'COUNTERFOIL_BLOCK_BYTES', value: '32768' },
          { name: 'COUNTERFOIL_FABRIC_CLIENT', value: 'network' },
          { name: 'COUNTERFOIL_LEDGER_FORMAT', value: '2' },
          { name: 'COUNTERFOIL_MAX_BACKLOG', value: '1000000' },
          { name: 'COUNTERFOIL_JOURNAL_INCOME', value: 'Income $$(HOME)' },
        ]),
      );
    }
  });

  test('probes and bounds every server, and restarts none for a fault elsewhere', async () => {
    const objects = await render(EVERYTHING);
    for (const component of [...SERVICES, 'chaincode-peer0']) {
      const [{ readinessProbe, livenessProbe, resources }] = podOf(objects, component).spec
        .containers;
      expect(readinessProbe).toBeDefined();
      expect(livenessProbe.httpGet?.path ?? livenessProbe.tcpSocket.port).toMatch(
        /^(\/healthz|grpc)$/,
      );
      expect(resources.limits.memory).toBe('640Mi');
    }
  });

  test('lets a chaincode call out only when it has traces to send', async () => {
    const TRACE_ENDPOINT = 'http://jaeger:14268/api/traces';
    const limits = (objects: any[]) =>
      objects.find(
        ({ kind, metadata }) => kind === 'NetworkPolicy' && metadata.name === 'cf-chaincode-peer0',
      ).spec.policyTypes;
    expect(limits(await render(EVERYTHING))).toEqual(['Ingress', 'Egress']);
    const traced = await render({ ...EVERYTHING, settings: { TRACE_ENDPOINT } });
    expect(limits(traced)).toEqual(['Ingress']);
    expect(podOf(traced, 'chaincode-peer0').spec.containers[0].env).toContainEqual({
      name: 'COUNTERFOIL_TRACE_ENDPOINT',
      value: TRACE_ENDPOINT,
    });
  });

  test('gives a chaincode the address of the collector from a Secret', async () => {
    const secretSettings = { TRACE_ENDPOINT: { secret: 'jaeger', key: 'url' } };
    const objects = await render({ ...EVERYTHING, secretSettings });
    expect(podOf(objects, 'chaincode-peer0').spec.containers[0].env).toContainEqual({
      name: 'COUNTERFOIL_TRACE_ENDPOINT',
      valueFrom: { secretKeyRef: { name: 'jaeger', key: 'url' } },
    });
    const policies = objects.filter(({ kind }) => kind === 'NetworkPolicy');
    const policy = policies.find(({ metadata }) => metadata.name === 'cf-chaincode-peer0');
    expect(policy.spec.policyTypes).toEqual(['Ingress']);
  });

  test("monitors each service under the dashboards' job name", async () => {
    const objects = await render({ monitor: { enabled: true, labels: { release: 'metrics' } } });
    const monitors = objects.filter(({ kind }) => kind === 'PodMonitor');
    expect(monitors.map(({ spec }) => spec.selector.matchLabels[spec.jobLabel])).toEqual(SERVICES);
    expect(monitors[0].metadata.labels.release).toBe('metrics');
  });
});

describe.runIf(onPath('helm', ...CLUSTER_PROGRAMS))(
  `on a cluster (needs helm, ${CLUSTER_PROGRAMS.join(', ')})`,
  () => {
    let cluster: Awaited<ReturnType<typeof startCluster>> & { stop(): Promise<void> };
    beforeAll(async () => {
      cluster = await supervised(startCluster);
      const labels = { 'pod-security.kubernetes.io/warn': 'restricted' };
      await cluster.kubectl(
        ['apply', '--server-side', '--filename=-'],
        [{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'default', labels } }],
      );
    });
    afterAll(() => cluster?.stop());

    test('the chart passes strict validation and the restricted pod standard', async () => {
      await cluster.apply(await render({}));
      await cluster.kubectl(['delete', 'job/cf-migrate']);
      await cluster.apply(await render(EVERYTHING));
      const { items } = await cluster.get('deployments,hpa,pdb,networkpolicies,jobs');
      const count = (kind: string) => items.filter((item: any) => item.kind === kind).length;
      expect(
        [
          'Deployment',
          'HorizontalPodAutoscaler',
          'PodDisruptionBudget',
          'NetworkPolicy',
          'Job',
        ].map(count),
      ).toEqual([5, 2, 3, 5, 1]);
    });

    test('a misspelt field would be refused', async () => {
      const service = (await render({})).find(({ kind }) => kind === 'Service');
      service.spec.selecter = {};
      await expect(cluster.apply([service])).rejects.toThrow('selecter');
    });

    test('Helm installs and upgrades it', async () => {
      // With no kubelet, the migration's hook would never finish.
      const args = ['upgrade', '--install', 'other', CHART, '--no-hooks'];
      expect(await helm(args, {}, cluster.kubeconfig)).toContain('REVISION: 1');
      expect(await helm(args, EVERYTHING, cluster.kubeconfig)).toContain('REVISION: 2');
    });

    test('chaincode lands beside its peer, and replicas apart from peers and each other', async () => {
      const objects = await render(EVERYTHING);
      const allocatable = { cpu: '64', memory: '256Gi', pods: '110' };
      const pod = (name: string, { metadata, spec }: any) => ({
        apiVersion: 'v1',
        kind: 'Pod',
        metadata: { ...metadata, name },
        spec,
      });
      const { spec } = podOf(objects, 'migrate');
      await cluster.apply([
        ...['free0', 'free1', ...PEERS].map((name) => ({
          apiVersion: 'v1',
          kind: 'Node',
          metadata: { name, labels: { 'kubernetes.io/hostname': name } },
          status: { allocatable, capacity: allocatable },
        })),
        ...PEERS.map((peer) =>
          pod(peer, {
            metadata: { labels: { role: 'peer', peer } },
            spec: { ...spec, nodeName: peer },
          }),
        ),
      ]);

      const place = async (name: string, template: any) => {
        await cluster.apply([pod(name, template)]);
        const node = async () => (await cluster.get(`pod/${name}`)).spec.nodeName;
        await expect.poll(node, { timeout: 60_000 }).toBeDefined();
        return node();
      };
      // These go first: once they are placed, the scheduler has certainly seen the nodes and peers.
      for (const peer of PEERS) {
        expect(await place(`chaincode-${peer}`, podOf(objects, `chaincode-${peer}`))).toBe(peer);
      }
      for (const service of SERVICES) {
        const template = podOf(objects, service);
        // A claim would have to be bound first, which has no bearing on placement.
        template.spec.volumes = template.spec.volumes.map(({ name }: any) => ({
          name,
          emptyDir: {},
        }));
        const nodes = [
          await place(`${service}-0`, template),
          await place(`${service}-1`, template),
        ];
        expect(nodes.sort()).toEqual(['free0', 'free1']);
      }
    });
  },
);
