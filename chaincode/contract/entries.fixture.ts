import { randomUUID } from 'node:crypto';
import type { Action, Message } from '../domain/request.ts';
import { NOW, SAMPLE_DIRECTORY, unitOf } from '../domain/samples.fixture.ts';
import type { BatchEntry } from './interface.ts';

export function entry(
  user: string,
  action: Action,
  subject: string,
  body?: unknown,
  rest: Partial<Message> = {},
): BatchEntry {
  const message = JSON.stringify({ format: 1, acceptedAt: NOW, body, ...rest });
  return { requestId: randomUUID(), user, action, subject, message };
}

/** One batch for each organisation, which together load the sample directory. */
export function directoryBatches(): { mspId: string; entries: BatchEntry[] }[] {
  const { units, users } = SAMPLE_DIRECTORY;
  return users
    .filter(({ roles }) => roles.includes('admin'))
    .map(({ id }) => {
      const home = unitOf(id);
      const { mspId } = home;
      const entries = [
        entry(id, 'init', `units/${home.code}`, { unit: home, admin: { id } }),
        ...units
          .filter((unit) => unit.mspId === mspId)
          .map((unit) => entry(id, 'putUnit', `units/${unit.code}`, unit)),
        ...users
          .filter((user) => unitOf(user.id).mspId === mspId)
          .map((user) => entry(id, 'putUser', `users/${user.id}`, user)),
      ];
      return { mspId, entries };
    });
}
