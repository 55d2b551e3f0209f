import type { Command } from 'commander';

const EXAMPLE = `
Example:
  counterfoil stack --state-db couchdb --orderers 3 --consumers 2

Each flag is also a variable: --block-size is COUNTERFOIL_STACK_BLOCK_SIZE. Flags marked * are
settled when a data folder is first used. Other COUNTERFOIL_… settings pass on to the services.
See docs/operate/stack.md.`;

export function addStackCommand(program: Command): void {
  program
    .command('stack')
    .description('run Fabric, Kafka, PostgreSQL and the services on this machine, without Docker')
    .option('--state-db <kind>', '* leveldb or couchdb (default: leveldb)')
    .option('--couchdb-chunk <n>', "bytes in a node of CouchDB's B-trees (default: 4096)")
    .option('--organisations <n>', '* 2 or 3; the third only endorses (default: 2)')
    .option('--ordering <kind>', '* raft or bft (default: raft)')
    .option('--orderers <n>', '* 1 or 3 Raft orderers (default: 1); BFT has 4')
    .option('--gateways <n>', 'gateways; further ones get ports of their own (default: 1)')
    .option('--consumers <n>', 'consumers (default: 1)')
    .option('--listeners <n>', 'listeners (default: 1)')
    .option('--block-size <n>', '* the most transactions in a block (default: 100)')
    .option('--block-bytes <n>', '* the size at which a block is cut (default: 16384)')
    .option('--block-timeout <time>', '* how long a block waits to fill (default: 100ms)')
    .option('--endorsement <policy>', 'both (every organisation), majority or any (default: both)')
    .option('--validator-pool <n>', 'transactions that a peer validates at once (default: cores)')
    .option('--event-source', 'take blocks from an extra peer that does not endorse')
    .option('--orderer-choice <role>', 'send first to the leader or a follower (default: leader)')
    .option('--ca', '* issue the identities from a Fabric CA for each organisation')
    .option('--per-organisation', '* give each organisation its own services, queue and store')
    .option('--monitoring', 'also run Prometheus and Jaeger')
    .option('--no-services', 'start only Fabric with its chaincode, Kafka and PostgreSQL')
    .addHelpText('after', EXAMPLE)
    .action(async (flags) => (await import('../../network/stack/foreground.ts')).runStack(flags));
}
