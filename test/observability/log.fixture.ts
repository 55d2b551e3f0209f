import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { packagePath } from '../../platform/package-root.ts';

const ajv = new Ajv2020();
const fits = ajv.compile(JSON.parse(readFileSync(packagePath('ops', 'log.schema.json'), 'utf8')));

/** Throws at the first line that is not as the schema says. A line still being written is left out. */
export function readLog(text: string): Record<string, any>[] {
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => {
      const entry = line.startsWith('{') ? JSON.parse(line) : line;
      if (!fits(entry)) throw new Error(`${ajv.errorsText(fits.errors)}: ${line}`);
      return entry as Record<string, any>;
    });
}

/** What the logs say of each request at debug level, in alphabetical order. */
export const REQUEST_LINES = [
  'Gave a request to the orderer',
  'Had a request endorsed',
  'Queued a request',
  'Received a request',
  'Stored an outcome',
];

export function linesAbout(entries: Record<string, any>[], requestId: string): string[] {
  const about = entries.filter((entry) => entry.requestId === requestId && entry.level === 'debug');
  return [...new Set(about.map(({ msg }) => msg))].sort();
}
