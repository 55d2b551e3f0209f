import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Client } from '../support/client.ts';
import { readEvents } from '../support/event-reader.ts';
import { RULES, type Rule, sees, type Who } from './rules.fixture.ts';
import { buildWorld, OWNER, type World } from './world.fixture.ts';

const staff = (unit: string, ...roles: string[]): Who[] =>
  roles.map((role) => ({ id: `${unit.toLowerCase()}.${role}`, unit, role }));

/** Everyone but the owner, who goes last so that what they delete is there for the others. */
const OTHERS: Who[] = [
  ...staff('WM-US', 'approver', 'controller'),
  ...staff('APAC-JP', 'maker', 'approver', 'controller'),
  ...staff('TECH', 'maker', 'approver', 'controller'),
  ...staff('CAPM-UK', 'maker', 'admin'),
  { id: 'admin', unit: 'TECH', role: 'admin' },
  { id: 'auditor', unit: 'RISK', role: 'auditor' },
];
const NOBODY: Who = { id: '', unit: '', role: '' };

let world: World;
const operations = new Map<string, { method: string; path: string }>();

beforeAll(async () => {
  world = await buildWorld();
  const { paths } = (await world.product.as().get('/openapi.json')).body;
  for (const [path, methods] of Object.entries<object>(paths)) {
    for (const [method, { operationId }] of Object.entries(methods)) {
      operations.set(operationId, { method: method.toUpperCase(), path });
    }
  }
});
afterAll(() => world?.stop());

test('every operation in the OpenAPI document has a rule in rules.fixture.ts', () => {
  expect(Object.keys(RULES).sort()).toEqual([...operations.keys()].sort());
});

test.each(Object.entries(RULES))('%s', async (operationId, rule) => {
  await Promise.all([NOBODY, ...OTHERS].map((who) => check(operationId, rule, who)));
  await check(operationId, rule, staff('WM-US', 'maker')[0]!);
});

async function check(operationId: string, rule: Rule, who: Who): Promise<void> {
  const { method, path: template } = operations.get(operationId)!;
  const client = world.product.as(who.id || undefined);
  const { parties, owner, credentials } = world.secrets;
  for (const { path, body } of (await rule.attempts?.(world, who)) ?? [{ path: template }]) {
    const about = `${method} ${path} as ${who.id || 'nobody'}`;
    expect(path.split('?')[0]).toMatch(new RegExp(`^${template.replace(/\{\w+\}/g, '[^/]+')}$`));
    const { status, text } =
      operationId === 'streamEvents' && client.key
        ? await replay(client, path)
        : await call(client, method, path, body);
    expect.soft(status, `${about}: ${text.slice(0, 300)}`).toBe(statusFor(rule, who));

    const sent = path + JSON.stringify(body);
    const forbidden = [
      ...credentials,
      ...(sees(who) ? [] : parties),
      ...(who.id === OWNER ? [] : owner),
    ];
    const leaked = forbidden.filter((secret) => text.includes(secret) && !sent.includes(secret));
    expect.soft(leaked, about).toEqual([]);
    if (rule.reveals && sees(who) && status === 200) {
      expect
        .soft(
          parties.some((secret) => text.includes(secret)),
          about,
        )
        .toBe(true);
    }
  }
}

function statusFor({ access, status }: Rule, who: Who): number {
  if (access !== 'open' && who === NOBODY) return 401;
  if (Array.isArray(access) && !access.includes(who.role)) return 403;
  return typeof status === 'number' ? status : status(who);
}

async function call(client: Client, method: string, path: string, body: unknown) {
  const { status, headers, bytes } = await client.settle(method, path, body, {
    'x-forwarded-for': '192.0.2.1',
    ...(method !== 'GET' && path.startsWith('/v1/agreements/') && { 'if-match': '"999"' }),
  });
  return { status, text: bytes + JSON.stringify([...headers]) };
}

/** Reads up to a new event that everyone in the reader's unit hears, so nothing is still to come. */
async function replay(client: Client, path: string) {
  const stream = await readEvents(client, path.slice(path.indexOf('?')));
  const { unit, mspId } = (await client.get('/v1/me')).body;
  const admin = world.product.as(mspId === 'Org1MSP' ? 'admin' : 'capm-uk.admin');
  const { body } = await admin.get(`/v1/units/${unit}`);
  await stream.until(await admin.commit('PUT', `/v1/units/${unit}`, body));
  return { status: 200, text: JSON.stringify(stream.events) };
}
