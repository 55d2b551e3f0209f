import { z } from 'zod';
import type { Page } from '../../chaincode/contract/interface.ts';
import type { Unit, User } from '../../chaincode/domain/parties.ts';
import { Api } from '../client/api.ts';
import { CommandError } from '../command-error.ts';
import { type Environment, readSettings } from '../settings/read.ts';
import type { Entry } from './plan.ts';

const WAIT_SECONDS = 60;

/** The directory as an organisation's admin keeps it. */
export interface Admin {
  id: string;
  /** The codes of their organisation's units. */
  units: string[];
  users: User[];
  /** Gives what went wrong, unless the change is committed. */
  put(user: Entry): Promise<string | undefined>;
}

export async function actAsAdmin(address: string, environment: Environment): Promise<Admin> {
  const shape = { API_KEY: z.string("must hold an admin's API key").trim() };
  const key = readSettings(shape, environment).API_KEY;
  const url = address.replace(/\/+$/, '');
  const api = new Api(url, key);
  const { id, roles, mspId } = await api.json<User & { mspId: string }>('/v1/me');
  if (!roles.includes('admin')) throw new CommandError(`This needs an admin's key, not ${id}'s.`);
  const units = await everyItem<Unit>(api, '/v1/units');
  return {
    id,
    units: units.filter((unit) => unit.mspId === mspId).map((unit) => unit.code),
    users: await everyItem<User>(api, '/v1/users'),
    async put(user) {
      const answer = await fetch(`${url}/v1/users/${encodeURIComponent(user.id)}`, {
        method: 'PUT',
        body: JSON.stringify(user),
        redirect: 'error',
        signal: AbortSignal.timeout(2 * WAIT_SECONDS * 1000),
        headers: {
          authorization: `Bearer ${key}`,
          'content-type': 'application/json',
          prefer: `wait=${WAIT_SECONDS}`,
        },
      }).catch((cause) => {
        throw new CommandError(`${url} did not answer. Run the sync again.`, { cause });
      });
      const { detail } = (await answer.json().catch(() => ({}))) as { detail?: string };
      if (answer.status === 200) return undefined;
      if (answer.status === 202) return 'is queued, and will still be decided';
      return detail ?? `the gateway answered ${answer.status}`;
    },
  };
}

async function everyItem<Item>(api: Api, path: string): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page: Page<Item> = await api.json(path, { query: { limit: '500', cursor } });
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return items;
}
