import { readdirSync } from 'node:fs';
import type { Command } from 'commander';
import { expect, test } from 'vitest';
import { packagePath } from '../platform/package-root.ts';
import { COMMAND_GROUPS, createProgram } from './program.ts';

const files = readdirSync(packagePath('cli', 'commands')).filter((name) =>
  /^[\w-]+\.ts$/.test(name),
);

function everyCommand(command: Command, path = command.name()): [string, Command][] {
  return [
    [path, command],
    ...command.commands.flatMap((sub) => everyCommand(sub, `${path} ${sub.name()}`)),
  ];
}

test.each(files)('the program lists what commands/%s adds', async (file) => {
  const exported = Object.values(await import(packagePath('cli', 'commands', file)));
  const listed: unknown[] = Object.values(COMMAND_GROUPS).flat();
  expect(exported.filter((each) => listed.includes(each))).toHaveLength(1);
});

test.each(everyCommand(createProgram()))('%s --help has an example', (_, command) => {
  let help = '';
  command.configureOutput({
    writeOut(text) {
      help += text;
    },
  });
  command.outputHelp();
  expect(command.description()).not.toBe('');
  expect(help).toMatch(/^Examples?:\n {2}\S/m);
});
