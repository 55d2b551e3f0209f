import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { plainEnvironment } from '../processes/command.ts';
import { keptPassword, writeAtomically } from '../processes/files.ts';
import { LOOPBACK } from '../processes/ports.ts';
import { type Programs, pathFolders, type Requirement } from '../processes/programs.ts';
import { TIER } from '../processes/supervised-process.ts';
import type { Supervisor } from '../processes/supervisor.ts';
import { answers } from '../processes/wait-until.ts';

// A node with no name opens no cluster port and starts no epmd.
const ERLANG_FLAGS = [
  '+Bd -noinput +SDio 8',
  // Idle schedulers sleep at once, instead of spinning on cores that the peers need.
  '+sbwt none +sbwtdcpu none +sbwtdio none',
  // Every peer has a CouchDB, so each takes half the cores, and its schedulers contend less.
  '+SP 50:50',
  // A peer makes one request for each key that it reads. A larger heap makes each cheaper.
  '+hms 8192',
];
const USER = 'peer';

export function couchdbRequirement(env: NodeJS.ProcessEnv): Requirement {
  return {
    programs: ['couchdb'],
    // The official packages install there, and do not add it to PATH.
    folders: [...pathFolders(env), '/opt/couchdb/bin'],
    advice: 'install CouchDB 3 (https://couchdb.apache.org) and put its bin folder on PATH.',
  };
}

/** The state database of one peer. */
export async function startCouchdb(
  supervisor: Supervisor,
  programs: Programs,
  name: string,
  chunkBytes: number,
): Promise<{ address: string; user: string; password: string }> {
  const home = join(supervisor.dataDir, name);
  const port = await supervisor.ports.claim(name);
  const password = keptPassword(join(home, 'password'));
  const settings = [
    ...['[couchdb]', 'single_node = true', `database_dir = ${home}/data`],
    `view_index_dir = ${home}/views`,
    `btree_chunk_size = ${chunkBytes}`,
    ...['[cluster]', 'q = 1', 'n = 1'],
    ...['[chttpd]', `bind_address = ${LOOPBACK}`, `port = ${port}`],
    // The peer signs in on every request, and the password is random: slow hashing adds nothing.
    ...['[chttpd_auth]', 'iterations = 10'],
    ...['[admins]', `${USER} = ${password}`],
    ...['[log]', 'writer = stderr', 'level = warning'],
  ];
  writeAtomically(join(home, 'local.ini'), `${settings.join('\n')}\n`, 0o600);
  writeAtomically(join(home, 'vm.args'), `${ERLANG_FLAGS.join('\n')}\n`);

  // Its start script finds the installation from its own path, and is misled by a link.
  const program = realpathSync(programs('couchdb'));
  const address = `${LOOPBACK}:${port}`;
  await supervisor.start({
    name,
    program,
    args: ['-couch_ini', join(program, '..', '..', 'etc', 'default.ini'), join(home, 'local.ini')],
    env: plainEnvironment({ HOME: home, COUCHDB_ARGS_FILE: join(home, 'vm.args') }),
    tier: TIER.server,
    ready: () => answers(`http://${address}/_up`),
  });
  return { address, user: USER, password };
}
