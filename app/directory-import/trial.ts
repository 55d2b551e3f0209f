import type { Command, Directory } from '../../chaincode/domain/command.ts';
import { decideDirectory } from '../../chaincode/domain/directory.ts';
import { caseless } from '../../chaincode/domain/directory-entries.ts';
import { checkFitsFormat1, type Format } from '../../chaincode/domain/format.ts';
import { parseBody } from '../../chaincode/domain/parse-body.ts';
import type { Unit, User } from '../../chaincode/domain/parties.ts';
import { viewOf } from '../../platform/store/directory-view.ts';
import type { DirectoryView } from '../access/directory-cache.ts';
import type { Caller } from '../http/caller.ts';

/**
 * A copy of the directory on which an admin's changes are tried with the ledger's own rules. A
 * change that the ledger would refuse throws the same `Refusal`.
 */
export class Trial {
  private readonly units: Map<string, Unit>;
  private readonly users: Map<string, User>;
  private readonly names: Map<string, string>;
  private readonly directory: Directory;
  private admins: string[];

  constructor(
    readonly before: DirectoryView,
    readonly format: Format,
    readonly admin: Caller,
  ) {
    this.units = new Map(before.units);
    this.users = new Map(before.users);
    this.names = new Map([
      ...Array.from(this.units.keys(), (code) => [nameKey('unit', code), code] as const),
      ...Array.from(this.users.keys(), (id) => [nameKey('user', id), id] as const),
    ]);
    const isOwn = (user: User) => before.findUnit(user.unit)?.mspId === admin.unit.mspId;
    this.admins = [...this.users.values()]
      .filter((user) => user.roles.includes('admin') && !user.disabled && isOwn(user))
      .map(({ id }) => id);
    this.directory = {
      format,
      findUnit: (code) => this.units.get(code),
      findUser: (id) => this.users.get(id),
      findName: (kind, name) => this.names.get(nameKey(kind, name)),
      periodsOf: () => [],
      ratesOf: before.ratesOf,
      adminsOf: () => this.admins,
    };
  }

  putUnit(code: string, body: unknown): Unit {
    const subject = { kind: 'unit', code } as const;
    const unit = this.decide({ action: 'putUnit', subject, body: parseBody('putUnit', body) })
      .unit as Unit;
    this.units.set(code, unit);
    this.names.set(nameKey('unit', code), code);
    return unit;
  }

  putUser(id: string, body: unknown): User {
    const subject = { kind: 'user', id } as const;
    const change = this.decide({ action: 'putUser', subject, body: parseBody('putUser', body) });
    this.admins = change.admins ?? this.admins;
    this.users.set(id, change.user as User);
    this.names.set(nameKey('user', id), id);
    return change.user as User;
  }

  after(): DirectoryView {
    return viewOf([...this.units.values()], [...this.users.values()], this.before.rates);
  }

  private decide(request: Pick<Command<'putUnit' | 'putUser'>, 'action' | 'subject' | 'body'>) {
    const { user, unit } = this.admin;
    const sent = { requestId: '', user: user.id, at: new Date().toISOString() };
    const command = { ...request, ...sent } as Command<'putUnit' | 'putUser'>;
    if (this.format === 1) checkFitsFormat1(command);
    return decideDirectory(command, unit.mspId, this.directory);
  }
}

function nameKey(kind: 'unit' | 'user', name: string): string {
  return `${kind} ${caseless(name)}`;
}
