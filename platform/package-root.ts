import { existsSync } from 'node:fs';
import { join } from 'node:path';

const parent = join(import.meta.dirname, '..');

/** This file runs from `platform/` under test, and from `dist/platform/` once built. */
const root = existsSync(join(parent, 'package.json')) ? parent : join(parent, '..');

/** The path of something that ships with the package, such as `samples/directory.json`. */
export function packagePath(...segments: string[]): string {
  return join(root, ...segments);
}
