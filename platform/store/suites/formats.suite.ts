import { describe, expect, test } from 'vitest';
import { entry } from '../../../chaincode/contract/entries.fixture.ts';
import { Memory } from '../../../chaincode/contract/memory.fixture.ts';
import { decodeWrites } from '../../../chaincode/contract/records.ts';
import { STORY } from '../../../chaincode/contract/story.fixture.ts';
import { terms } from '../../../chaincode/domain/samples.fixture.ts';
import type { Store } from '../store.ts';
import { block } from './blocks.fixture.ts';
import type { Stores } from './store.suite.ts';

const blocksOf = ({ transactions }: Memory) =>
  transactions.map((writes, number) => block(number, decodeWrites(writes)));

async function rowsOf(store: Store): Promise<Record<string, any[]>> {
  const snapshot = await store.projection.snapshot();
  const tables: Record<string, any[]> = {};
  for (const { name, rows } of snapshot.tables) {
    tables[name] = [];
    for await (const row of rows()) tables[name].push(row);
  }
  await snapshot.close();
  return tables;
}

export function describeFormats(stores: Stores): void {
  describe('the two ledger formats', () => {
    test('a mixed chain reads as on the ledger, however its blocks were grouped', async () => {
      const { store } = stores;
      const memory = await Memory.withDirectory(1);
      for (const [at, batch] of STORY.entries()) {
        // With an amendment open, so that two sets of terms move to records of their own.
        if (at === 5) for (const mspId of ['Org1MSP', 'Org2MSP']) await memory.declare(mspId);
        await memory.apply(batch);
      }
      const formats = new Set();
      for (const each of blocksOf(memory)) {
        await store.projection.apply([each]);
        formats.add(await store.directory.format());
      }
      expect([...formats]).toEqual([1, 2]);

      const agreementsIn = (versions: any[]) => versions.map(({ agreement }) => agreement);
      for (const id of 'ABC') {
        expect(await store.agreements.find(id)).toEqual(memory.agreement(id));
        for (const span of [undefined, { first: 3, last: 6 }, { first: 9, last: 9 }]) {
          const onLedger = await memory.ask({ name: 'history', user: 'auditor', id, span });
          expect(agreementsIn(await store.agreements.history(id, span))).toEqual(
            agreementsIn(onLedger),
          );
        }
      }

      const blockByBlock = await rowsOf(store);
      expect(blockByBlock.terms!.map(({ name }) => name)).toEqual(['A#1', 'A#2', 'B#1', 'C#1']);
      await store.projection.reset();
      await store.projection.apply(blocksOf(memory));
      expect(await rowsOf(store)).toEqual(blockByBlock);
    });

    test("a page's size counts the terms that its records leave out", async () => {
      const { store } = stores;
      const memory = await Memory.withDirectory();
      const body = { ...terms(), description: 'x'.repeat(400_000) };
      await memory.apply(
        [...'abc'].map((id) => entry('tech.maker', 'create', id, body, { submit: true })),
      );
      await store.projection.apply(blocksOf(memory));
      const { items } = await store.agreements.list({ scope: 'all', filter: {}, limit: 9 });
      expect(items.map(({ id }) => id)).toEqual(['c', 'b']);
    });
  });
}
