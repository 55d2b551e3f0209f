// @ts-check
// Adds up vitest's JSON reports in a folder, and names what was skipped or failed.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** @typedef {{ status: string, fullName: string }} Test */

const folder = process.argv[2] ?? '.';
const read = (/** @type {string} */ name) => readFileSync(join(folder, name), 'utf8');

/** @type {Test[]} */
const tests = readdirSync(folder)
  .filter((name) => name.endsWith('.json'))
  .flatMap((name) => JSON.parse(read(name)).testResults)
  .flatMap((file) => file.assertionResults);

const passed = tests.filter(({ status }) => status === 'passed');
const failed = tests.filter(({ status }) => status === 'failed');
const skipped = [
  ...tests.filter(({ status }) => !['passed', 'failed'].includes(status)).map((t) => t.fullName),
  ...(existsSync(join(folder, 'skipped')) ? read('skipped').trim().split('\n') : []),
];

for (const name of skipped) console.log(`skipped: ${name}`);
for (const { fullName } of failed) console.log(`failed: ${fullName}`);
console.log(`${passed.length} passed, ${failed.length} failed, ${skipped.length} skipped`);
