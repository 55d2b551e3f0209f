import type { Unit, User } from '../../chaincode/domain/parties.ts';
import { sample } from '../../test/support/client.ts';
import { readRecharges } from './recharges-file.ts';

const demo: { units: Unit[]; users: User[] } = JSON.parse(sample('directory.json').toString());

export const directory = {
  units: new Map(demo.units.map((unit) => [unit.code, unit])),
  users: new Map(demo.users.map((user) => [user.id, user])),
};

/** The agreements that a maker of TECH gets from a file. */
export async function termsIn(file: Buffer | string, locale?: string) {
  const importer = { unit: directory.units.get('TECH')!, directory, locale };
  const { agreements } = await readRecharges(Buffer.from(file), importer);
  return agreements.map(({ terms }) => terms);
}

export async function linesIn(file: Buffer | string, locale?: string) {
  return (await termsIn(file, locale))
    .flatMap((terms) => terms.foreignBURechargeDetails)
    .flatMap((recharge) => recharge.foreignBURecharge);
}
