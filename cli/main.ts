#!/usr/bin/env node
import { readdirSync, readFileSync } from 'node:fs';
import { Command } from 'commander';
import { packagePath } from '../platform/package-root.ts';

const { description, version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
const program = new Command('counterfoil').description(description).version(version);

for (const file of readdirSync(new URL('commands/', import.meta.url))) {
  if (!file.endsWith('.js')) continue;
  const exports: Record<string, (program: Command) => void> = await import(`./commands/${file}`);
  for (const [name, add] of Object.entries(exports)) {
    if (/^add\w+Commands?$/.test(name)) add(program);
  }
}

try {
  await program.parseAsync();
} catch (error) {
  const isBug = error instanceof TypeError || error instanceof ReferenceError;
  console.error(error instanceof Error && !isBug ? error.message || String(error) : error);
  process.exit(1);
}
