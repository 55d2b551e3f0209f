import type { Reader } from '../platform/events/event.ts';
import type { Directory } from '../platform/store/store.ts';

/** Those whom this deployment notifies, by id: the enabled users of its own organisations. */
export type Roster = ReadonlyMap<string, Reader>;

/** Every call asks the store whether the directory changed, so a disabled user is out at once. */
export function watchRoster(
  directory: Directory,
  mspIds: readonly string[],
): () => Promise<Roster> {
  let known: { changedAt: number; roster: Roster } | undefined;

  async function read(): Promise<Roster> {
    const users = await directory.users();
    const own = (await directory.units()).filter(({ mspId }) => mspIds.includes(mspId));
    const units = new Map(own.map((unit) => [unit.code, unit]));
    const roster = new Map<string, Reader>();
    for (const user of users) {
      const unit = units.get(user.unit);
      if (unit && !user.disabled) roster.set(user.id, { user, unit });
    }
    return roster;
  }

  return async () => {
    const changedAt = await directory.changedAt();
    if (known?.changedAt !== changedAt) known = { changedAt, roster: await read() };
    return known.roster;
  };
}
