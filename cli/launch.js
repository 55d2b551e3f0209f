// @ts-check
// What `npm start` and `npm run stack` run. Plain JavaScript, because a new clone has no compiler.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const SOURCES = [
  'app',
  'bench',
  'chaincode',
  'cli',
  'consumer-service',
  'listener-service',
  'platform',
];

/** @param {string} path @returns {number} */
function changedAt(path) {
  return statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** @param {string} command @returns {void} */
function run(command) {
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/** @returns {boolean} */
function isBuilt() {
  const builtAt = changedAt('dist/cli/main.js');
  return SOURCES.filter((folder) => existsSync(join(root, folder))).every((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).every(
      (file) => changedAt(join(folder, file)) <= builtAt,
    ),
  );
}

if (!existsSync(join(root, 'node_modules', 'vite'))) run('npm ci --include=dev');
if (!isBuilt()) run('npm run --silent build');
await import('../dist/cli/main.js');
