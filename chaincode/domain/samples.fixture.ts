import { readFileSync } from 'node:fs';
import type { Unit, User } from './parties.ts';
import type { TermsInput } from './shapes.ts';

const read = (name: string) =>
  JSON.parse(readFileSync(new URL(`../../samples/${name}`, import.meta.url), 'utf8'));

export const SAMPLE_AGREEMENT: TermsInput = read('agreement.json');
export const SAMPLE_DIRECTORY: { units: Unit[]; users: Pick<User, 'id' | 'unit' | 'roles'>[] } =
  read('directory.json');

export const NOW = '2026-11-05T10:00:00.000Z';

/** `capm-uk.approver` belongs to `CAPM-UK`. Anyone unknown is taken for a user of `TECH`. */
export function unitOf(userId: string): Unit {
  const code =
    SAMPLE_DIRECTORY.users.find(({ id }) => id === userId)?.unit ??
    userId.split('.')[0]!.toUpperCase();
  return SAMPLE_DIRECTORY.units.find((unit) => unit.code === code) ?? SAMPLE_DIRECTORY.units[0]!;
}

export type LineSketch = [approver: string, amount: string | number, period?: string];

/** Terms from `TECH`, with one recharge for each line. */
export function terms(...lines: LineSketch[]): TermsInput {
  const sketches: LineSketch[] = lines.length > 0 ? lines : [['capm-uk.approver', 100]];
  return {
    localBUName: 'TECH',
    foreignBURechargeDetails: sketches.map(([approver, amount, period]) => ({
      foreignBUName: unitOf(approver).code,
      foreignBURecharge: [
        { foreignBUAmount: amount, foreignBUApproverId: approver, ...(period && { period }) },
      ],
    })),
  };
}
