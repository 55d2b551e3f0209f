import { ROOMY_BLOCKS, type StackFlags, type Tuning } from '../rig/backing.ts';
import type { Setup, Sweep } from './sweep.ts';

/** The product as it ships, loaded through `/v1/batch`. */
function batched(stack: StackFlags = {}, more: Setup = {}): Setup {
  return { stack, load: { perCall: 100 }, ...more };
}

/** A transaction for each request, as in the papers. Batching would hide a cost per transaction. */
function unbatched(stack: StackFlags = {}, consumer: Tuning = {}): Setup {
  const services = { consumer: { BATCH_SIZE: 1, ...consumer } };
  return { stack: { ...ROOMY_BLOCKS, ...stack }, services, load: { window: 250 } };
}

function each<Value>(values: Value[], point: (value: Value) => [string, Setup]): Sweep['points'] {
  return Object.fromEntries(values.map(point));
}

const SLOW_BLOCKS = { 'block-timeout': '500ms' };
const COUCHDB = { 'state-db': 'couchdb' };
const onCouch = (stack: StackFlags = {}, more: Setup = {}) =>
  batched({ ...COUCHDB, ...stack }, { load: { perCall: 100, window: 600 }, ...more });
const RANDOM_IDS: Setup = { services: { gateway: { ID_ORDER: 'random' } } };
const UNBATCHED =
  'Run with `BATCH_SIZE=1` and blocks of up to 8 MB, so that each request is a transaction, as in the papers.';
const SHARED_CORES =
  'Every process here shares the same cores, so one more adds work and no capacity.';

const QUERIES = (['store', 'ledger'] as const).flatMap((source) => [
  { name: `1 from the ${source}`, load: { source, workload: 'read' as const, connections: 8 } },
  {
    name: `100 from the ${source}`,
    load: { source, workload: 'list' as const, perCall: 100, connections: 8 },
  },
]);

export const SWEEPS: Record<string, Sweep> = {
  'commit-strategy': {
    title: 'Commit strategy',
    knob: '`COMMIT_STRATEGY`',
    papers:
      'Waiting for commits cost 40 to 50% of the throughput of not waiting, and waiting for every peer of the network cost most (Chung et al., §6.4 and §9.1).',
    caveat: `${UNBATCHED} Here \`none\` too is counted only once committed. Many transactions wait at once, so waiting costs little while the cores are the limit. With one peer in each organisation, \`any\` and \`all\` in an organisation wait for the same peer.`,
    points: {
      none: unbatched(),
      ...each(
        ['any-in-organisation', 'all-in-organisation', 'any-in-network', 'all-in-network'],
        (COMMIT_STRATEGY) => [COMMIT_STRATEGY, unbatched({}, { COMMIT_STRATEGY })],
      ),
    },
    contrasts: [
      ['any-in-organisation', 'none'],
      ['all-in-network', 'none'],
    ],
  },
  blocks: {
    title: 'Block size and time-out',
    knob: '`stack --block-size`, `--block-timeout`',
    papers:
      'Blocks of 250, 500 and 1,000 gave 478, 511 and 506 a second (Chung et al., §9.4). Below saturation larger blocks add latency, and above it they reduce it (Thakkar et al., §V-A). Sizes from 50 to 500 differed little (Gorenflo et al., §IV-C).',
    caveat: `${UNBATCHED} A run's last block waits out its time-out, which counts against the rate.`,
    points: {
      'size 100, 100 ms': unbatched(),
      'size 2, 100 ms': unbatched({ 'block-size': 2 }),
      'size 100, 500 ms': unbatched(SLOW_BLOCKS),
      '100 ms, 20 a second': { ...unbatched(), load: { rate: 20 } },
      '500 ms, 20 a second': { ...unbatched(SLOW_BLOCKS), load: { rate: 20 } },
    },
    contrasts: [
      ['size 2, 100 ms', 'size 100, 100 ms'],
      ['size 100, 500 ms', 'size 100, 100 ms'],
      ['500 ms, 20 a second', '100 ms, 20 a second'],
    ],
  },
  'block-bytes': {
    title: 'Block bytes',
    knob: '`stack --block-bytes`',
    papers:
      'Below saturation, larger blocks add latency, because each takes longer to fill (Thakkar et al., §V-A).',
    caveat: 'A batch that is larger than a block is cut at once, and waits for no time-out.',
    points: {
      '16 KB': batched(),
      '8 MB': batched(ROOMY_BLOCKS),
      '16 KB, 300 a second': { load: { rate: 300 } },
      '8 MB, 300 a second': { stack: ROOMY_BLOCKS, load: { rate: 300 } },
    },
    contrasts: [
      ['16 KB', '8 MB'],
      ['16 KB, 300 a second', '8 MB, 300 a second'],
    ],
  },
  endorsement: {
    title: 'Endorsement policy',
    knob: '`stack --endorsement`',
    papers:
      'More signatures and sub-policies lower throughput (Thakkar et al., §V-B), and each further endorsement costs CPU and traffic (Lincoln, Empty Contract Benchmark).',
    points: { both: batched(), any: batched({ endorsement: 'any' }) },
  },
  'fabric-client': {
    title: "Fabric's two clients",
    knob: '`FABRIC_CLIENT`',
    papers: 'Chung et al. used `fabric-network`.',
    points: each(['network', 'gateway'], (FABRIC_CLIENT) => [
      FABRIC_CLIENT,
      batched({}, { services: { consumer: { FABRIC_CLIENT }, listener: { FABRIC_CLIENT } } }),
    ]),
  },
  'state-db': {
    title: 'State database',
    knob: '`stack --state-db`, `--couchdb-chunk`',
    papers:
      'LevelDB gave 1,189 a second and CouchDB 890 (Chung et al., §9.3); in an earlier Fabric the gap was threefold (Thakkar et al., §V-D). A chunk of 4,096 gave 20% more than one of 256 (Chung et al., §9.2).',
    points: {
      LevelDB: batched(),
      'CouchDB, chunk 256': onCouch({ 'couchdb-chunk': 256 }),
      'CouchDB, chunk 4096': onCouch({ 'couchdb-chunk': 4096 }),
    },
    contrasts: [
      ['LevelDB', 'CouchDB, chunk 4096'],
      ['CouchDB, chunk 4096', 'CouchDB, chunk 256'],
    ],
  },
  ids: {
    title: 'Random and time-ordered ids',
    knob: '`ID_ORDER`',
    papers:
      'On CouchDB, ids made from a timestamp gave 5% more throughput than random ones (Chung et al., §6.2 and §9.2).',
    caveat: 'A short run fits in memory, where the order of keys matters least.',
    points: {
      'LevelDB, time': batched(),
      'LevelDB, random': batched({}, RANDOM_IDS),
      'CouchDB, time': onCouch({ 'couchdb-chunk': 4096 }),
      'CouchDB, random': onCouch({ 'couchdb-chunk': 4096 }, RANDOM_IDS),
    },
    contrasts: [
      ['LevelDB, time', 'LevelDB, random'],
      ['CouchDB, time', 'CouchDB, random'],
    ],
  },
  'validator-pool': {
    title: 'Validator pool size',
    knob: '`stack --validator-pool`',
    papers:
      'On 16 cores a pool of 100 gave 10% more than one of 16 (Chung et al., §6.1). Validating in parallel at all gave 6.3 to 7.5 times the throughput on one channel (Thakkar et al., §VI-B).',
    caveat: `${UNBATCHED} A larger pool can help only while cores are idle.`,
    points: {
      'pool of 1': unbatched({ 'validator-pool': 1 }),
      'one for each core': unbatched(),
      'pool of 100': unbatched({ 'validator-pool': 100 }),
    },
  },
  workers: {
    title: 'Gateways and consumers',
    knob: '`stack --gateways`, `--consumers`',
    papers:
      'More application servers raised throughput (Chung et al., §8.1), and 32 workers gave 44% more than 12 (§5.5).',
    caveat: SHARED_CORES,
    points: {
      'one of each': {},
      'two gateways': { services: { gateway: { processes: 2 } } },
      'two consumers': { services: { consumer: { processes: 2 } } },
    },
    contrasts: [
      ['two gateways', 'one of each'],
      ['two consumers', 'one of each'],
    ],
  },
  'event-source': {
    title: 'A separate event source',
    knob: '`stack --event-source`',
    papers:
      'A peer that only commits tends to confirm sooner than one that also endorses (Chung et al., §6.4 and §11.2). Gorenflo et al. put the two roles on separate machines (§III-G).',
    caveat: SHARED_CORES,
    points: {
      'an endorsing peer': batched(),
      'a separate peer': batched({ 'event-source': true }),
    },
  },
  raft: {
    title: 'Raft leader and follower',
    knob: '`stack --orderers 3 --orderer-choice`',
    papers:
      'Sending to the leader gave 7% more throughput than sending to a follower (Chung et al., §5.5 and §6.3).',
    caveat: 'On loopback, the hop from a follower to the leader costs CPU but almost no time.',
    points: each(['leader', 'follower'], (choice) => [
      choice,
      batched({ orderers: 3, 'orderer-choice': choice }),
    ]),
  },
  'agreement-size': {
    title: 'Agreement size',
    knob: '`bench --lines`',
    papers: 'Ordering slows as transactions grow (Gorenflo et al., §IV-B).',
    points: {
      '1 line': { load: { perCall: 100, lines: 1 } },
      '9 lines, the sample': batched(),
      '90 lines': { load: { perCall: 100, lines: 90, window: 500 } },
    },
  },
  'batch-size': {
    title: 'Batch size',
    knob: '`BATCH_SIZE`',
    papers:
      "Lincoln creates many assets in one transaction, and finds that LevelDB's lead over CouchDB is lost in large batches (Batch Create Asset Benchmark). Chung et al. send one agreement in each.",
    points: {
      '1 request': unbatched(),
      ...each([10, 50], (BATCH_SIZE) => [
        `${BATCH_SIZE} requests`,
        batched({}, { services: { consumer: { BATCH_SIZE } } }),
      ]),
      default: batched(),
    },
  },
  queries: {
    title: 'Queries as the ledger grows',
    knob: '`bench --workload read|list --source`',
    papers:
      'From an indexed CouchDB, queries of one agreement held about 390 a second and queries of 100 about 42, up to 100,000 stored (Chung et al., §9.5).',
    caveat:
      'The ledger here is on LevelDB. The store is what users read unless they ask otherwise.',
    points: each(
      QUERIES.flatMap((query) => [2000, 100_000].map((stored) => ({ ...query, stored }))),
      ({ name, load, stored }) => [`${name}, ${stored} stored`, { load, stored }],
    ),
    contrasts: QUERIES.map(({ name }) => [`${name}, 100000 stored`, `${name}, 2000 stored`]),
  },
};
