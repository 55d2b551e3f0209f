import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { create, deploy } from '../deployment.fixture.ts';
import { rebuild } from './rebuild.ts';
import { verify } from './verify.ts';

/** Blocks 1 and 2 hold the directory, and 3 to 7 the agreement `a`. No listener runs. */
async function deployed() {
  const deployment = await deploy();
  await deployment.agree('a');
  await rebuild(deployment);
  async function findings(): Promise<string[]> {
    const found: string[] = [];
    const scratch = await deployment.openStore(randomUUID());
    await verify({ ...deployment, scratch, onFinding: (finding) => found.push(finding) });
    return found;
  }
  return { ...deployment, findings };
}

test('finds nothing in a sound store, even one that lags or is being written', async () => {
  const { findings, send, agree, listen } = await deployed();
  await send(create('b'));
  expect(await findings()).toEqual([]);
  await listen();
  const [found] = await Promise.all([findings(), agree('c')]);
  expect(found).toEqual([]);
});

test('names an edited, a missing and an extra row; a rebuild restores them', async () => {
  const { store, ledger, edit, findings } = await deployed();
  const events = await store.events.after(0, 1000);
  edit(
    'store.db',
    `update entries set lines = replace(lines, '48210.55', '1.00');
     delete from events where event_id = 2;
     insert into users values ('intruder', '{}')`,
  );
  expect(await findings()).toEqual([
    'Missing row in events (event_id 2)',
    'Edited row in entries (period "2026-10", agreement_id "a", is_reversal 0): lines',
    'Extra row in users (id "intruder")',
  ]);
  expect(await rebuild({ store, ledger })).toBe(8);
  expect(await findings()).toEqual([]);
  expect(await store.events.after(0, 1000)).toEqual(events);
});

test.each([
  [
    "update blocks set data = replace(data, '48210.55', '1.00') where number = 4",
    'Block 4 was edited',
  ],
  ["update blocks set data = 'garbage' where number = 4", 'Block 4 was edited'],
  ['delete from blocks where number = 4', 'Block 4 is missing'],
  ['delete from blocks where number > 5', 'Blocks 6 to 7 are in the store but missing'],
])('names the block after: %s', async (damage, finding) => {
  const { edit, findings } = await deployed();
  edit('ledger.db', damage);
  expect((await findings())[0]).toContain(finding);
});

test('a rebuild is safe beside a listener', async () => {
  const { store, ledger, openStore, listen, agree, caughtUp, findings } = await deployed();
  await listen({ store: await openStore() });
  await Promise.all([rebuild({ store, ledger }), agree('b')]);
  await caughtUp();
  expect(await findings()).toEqual([]);
});

test('a rebuild from another ledger changes nothing, unless forced', async () => {
  const [{ store }, { ledger }] = [await deployed(), await deploy()];
  await expect(rebuild({ store, ledger })).rejects.toThrow('--force');
  expect(await store.agreements.find('a')).toBeDefined();
  await rebuild({ store, ledger, force: true });
  expect(await store.agreements.find('a')).toBeUndefined();
});
