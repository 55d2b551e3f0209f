import { Argument, type Command, Option } from 'commander';
import type { ExportOptions } from '../client/export.ts';
import { asClient } from '../client/options.ts';

const REPORTS = ['balances', 'netting', 'journal', 'entries', 'template'];

export function addExportCommand(program: Command): void {
  const format = new Option('--format <format>', "default: the output's extension, or csv");
  asClient(program.command('export'), 'counterfoil export journal --period 2026-11 -o journal.xlsx')
    .description('download a report, or the import template')
    .addArgument(new Argument('<report>', 'what to download').choices(REPORTS))
    .option('--period <YYYY-MM>', 'the month; a journal needs one')
    .option('--unit <code>', "the journal's unit, or a party to filter other reports by")
    .addOption(format.choices(['csv', 'xlsx']))
    .option('-o, --output <file>', 'default: standard output')
    .action(async (report: string, options: ExportOptions) => {
      const { exportReport } = await import('../client/export.ts');
      await exportReport(report, options);
    });
}
