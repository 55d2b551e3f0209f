import type { Unit, User } from '../../chaincode/domain/parties.ts';
import type { Directory } from '../../platform/store/store.ts';
import { leased } from './lease.ts';

export interface DirectoryView {
  units: ReadonlyMap<string, Unit>;
  users: ReadonlyMap<string, User>;
}

export interface DirectoryCache {
  /** Shows every change whose receipt anyone has been told of. Cheap enough for every call. */
  current(): Promise<DirectoryView>;
}

export function cacheDirectory(directory: Directory): DirectoryCache {
  let cached: { changedAt: number; view: DirectoryView } | undefined;
  return {
    current: leased(async () => {
      const changedAt = await directory.changedAt();
      if (cached?.changedAt === changedAt) return cached.view;
      // Users first: a user's unit is always older than the user.
      const users = new Map((await directory.users()).map((user) => [user.id, user]));
      const units = new Map((await directory.units()).map((unit) => [unit.code, unit]));
      cached = { changedAt, view: { units, users } };
      return cached.view;
    }),
  };
}
