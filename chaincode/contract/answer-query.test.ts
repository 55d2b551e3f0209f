import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { NOW, terms } from '../domain/samples.fixture.ts';
import { answerQuery } from './answer-query.ts';
import { entry } from './entries.fixture.ts';
import type { AgreementFilter } from './interface.ts';
import { Memory } from './memory.fixture.ts';

const MANY = Array.from({ length: 230 }, (_, i) => `N${1000 + i}`);
let memory: Memory;

beforeAll(async () => {
  memory = await Memory.withDirectory();
  const december = { ...terms(['wm-us.approver', 1, '2026-12']), description: '100% Hosting' };
  await memory.apply([
    entry('tech.maker', 'create', 'A', terms()),
    entry('tech.maker', 'update', 'A', terms()),
    entry('tech.maker', 'submit', 'A'),
    entry('tech.maker', 'create', 'draft', december),
    ...MANY.map((id) =>
      entry('tech.maker', 'create', id, terms(['risk.lead', 1]), { submit: true }),
    ),
  ]);
  await memory.apply([
    entry('capm-uk.approver', 'approve', 'A', { revision: 1 }),
    entry('capm-uk.maker', 'recall', 'A'),
  ]);
});

async function list(
  user: string,
  filter: AgreementFilter,
  limit = 70,
  from = memory,
): Promise<string[]> {
  const ids: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await from.ask({ name: 'agreements', user, filter, limit, cursor });
    expect(page.items.length).toBeLessThanOrEqual(limit);
    ids.push(...page.items.map(({ id }: any) => id));
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return ids;
}

describe('a query', () => {
  it.each(['agreement', 'history'] as const)(
    'for the %s hides what is not visible',
    async (name) => {
      expect(await memory.ask({ name, user: 'wm-us.maker', id: 'draft' })).toBe('NOT_FOUND');
      expect(await memory.ask({ name, user: 'auditor', id: 'no\0such' })).toBe('NOT_FOUND');
      expect(await memory.ask({ name, user: 'auditor', id: 'A' }, 'Org2MSP')).toBe('FORBIDDEN');
      const member = { channel: 'memory', mspId: 'Org1MSP', isSubmitter: false };
      const reply = await answerQuery(memory, member, { name, user: 'auditor', id: 'A' });
      expect(reply).toMatchObject({ refused: { code: 'FORBIDDEN' } });
    },
  );

  it('gives every version with its transaction, also those of one batch', async () => {
    const history = await memory.ask({ name: 'history', user: 'capm-uk.maker', id: 'A' });
    const versions = history.map(({ txId, agreement }: any) => `${agreement.version} ${txId}`);
    expect(versions).toEqual(['1 tx4', '2 tx4', '3 tx4', '4 tx5']);
  });

  it.each([
    [1, 1, ['1 tx4']],
    [2, 3, ['2 tx4', '3 tx4']],
    [3, 9, ['3 tx4', '4 tx5']],
    [4, 4, ['4 tx5']],
    [5, 9, []],
  ])('gives versions %i to %i alone', async (first, last, expected) => {
    const span = { first, last };
    const history = await memory.ask({ name: 'history', user: 'auditor', id: 'A', span });
    expect(history.map(({ txId, agreement }: any) => `${agreement.version} ${txId}`)).toEqual(
      expected,
    );
  });

  it.each([{ limit: 0 }, { limit: 501 }, { cursor: 'user/admin' }])('refuses %j', async (fault) => {
    const query = { name: 'agreements', user: 'auditor', filter: {}, limit: 1, ...fault } as const;
    expect(await memory.ask(query)).toBe('INVALID');
  });
});

it('lists past an agreement with more terms than one scan holds, and those whose ids begin alike', async () => {
  const own = await Memory.withDirectory();
  const ids = ['A', 'A-', 'A-1', 'A.x', 'A0', 'B'];
  await own.apply([
    ...ids.map((id) => entry('tech.maker', 'create', id, terms())),
    ...Array.from({ length: 250 }, () => entry('tech.maker', 'update', 'A', terms())),
    ...ids.map((id) => entry('tech.maker', 'submit', id)),
  ]);
  expect(own.records.has('agreement/A#250')).toBe(true);
  for (const limit of [1, 70]) expect(await list('auditor', {}, limit, own)).toEqual(ids);
});

it('ends a full page with a cursor that names no hidden agreement', async () => {
  const own = await Memory.withDirectory();
  const create = (id: string, submit: boolean) =>
    entry('tech.maker', 'create', id, terms(['risk.lead', 1]), { submit });
  await own.apply([create('a', true), create('hidden', false), create('z', true)]);
  const query = { name: 'agreements', user: 'risk.maker', filter: {}, limit: 1 } as const;
  const { nextCursor: cursor } = await own.ask(query);
  expect(Buffer.from(cursor, 'base64url').toString()).toBe('after:a:');
  expect(await own.ask({ ...query, cursor })).toMatchObject({ items: [{ id: 'z' }] });
});

describe.each([false, true])('a list (Mango: %s)', (hasMango) => {
  beforeAll(() => {
    memory.hasMango = hasMango;
  });

  it.each<[string, AgreementFilter, string[]]>([
    ['auditor', {}, ['A', ...MANY, 'draft']],
    ['capm-uk.maker', {}, ['A']],
    ['wm-us.maker', {}, []],
    ['tech.maker', { status: 'CREATED' }, ['draft']],
    ['risk.maker', { status: 'PENDING_APPROVAL' }, MANY],
    ['auditor', { unit: 'CAPM-UK' }, ['A']],
    ['auditor', { unit: 'WM-US' }, ['draft']],
    ['auditor', { period: '2026-12' }, ['draft']],
    ['auditor', { q: '% hOST' }, ['draft']],
    ['tech.approver', { awaitingAt: NOW }, ['A', ...MANY]],
    ['capm-uk.approver', { awaitingAt: NOW }, []],
    ['risk.approver', { awaitingAt: NOW }, []],
  ])('shows %s, given %j, each match once', async (user, filter, ids) => {
    expect(await list(user, filter)).toEqual(ids);
  });
});

it.each<AgreementFilter>([{ status: 'CREATED' }, { awaitingAt: NOW }])(
  'ships the index that %j asks for',
  async (filter) => {
    const select = vi.spyOn(memory, 'select');
    await list('auditor', filter);
    const {
      selector,
      use_index: [design, name],
    } = select.mock.calls[0]![0];
    select.mockRestore();
    const file = new URL(`../META-INF/statedb/couchdb/indexes/${name}.json`, import.meta.url);
    const { ddoc, index } = JSON.parse(readFileSync(file, 'utf8'));
    expect([`_design/${ddoc}`, index.fields]).toEqual([design, Object.keys(selector)]);
  },
);
