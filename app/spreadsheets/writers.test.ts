import { buffer, text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inTurns } from '../../platform/async/turns.ts';
import { writeCsv } from './csv-writer.ts';
import type { Report } from './report.ts';
import type { Row } from './sheet.ts';
import { readXlsx } from './xlsx-reader.ts';
import { writeXlsx } from './xlsx-writer.ts';

type Item = { note: string; amount: string };

const reportOf = (items: Item[] | AsyncIterable<Item[]>): Report<Item> => ({
  title: 'Test',
  columns: [
    { heading: 'Note', key: 'note' },
    { heading: 'Amount', key: 'amount', isNumber: true },
  ],
  items: Array.isArray(items) ? inTurns(items) : items,
});

async function throughXlsx(items: Item[], sheetRows?: number): Promise<Row['cells'][][]> {
  const sheets: Row['cells'][][] = [];
  for (const { rows } of await readXlsx(await buffer(writeXlsx(reportOf(items), sheetRows)))) {
    sheets.push([]);
    for await (const chunk of rows) sheets.at(-1)!.push(...chunk.map(({ cells }) => cells));
  }
  return sheets;
}

test('CSV disarms formulas in text, and leaves negative amounts alone', async () => {
  const items = ['=1+1', ' @SUM(A1)', 'a\n=b'].map((note) => ({ note, amount: '-1.50' }));
  expect(await text(writeCsv(reportOf(items)))).toBe(
    `\ufeffNote,Amount\r\n'=1+1,-1.50\r\n' @SUM(A1),-1.50\r\n"a\n=b",-1.50\r\n`,
  );
});

test('any text comes back from XLSX as the same text', async () => {
  const unit = fc.constantFrom(...'=<>&"\0\r\n\t é😀\uffff', '\ud800', '_x0041_', '007');
  const notes = fc.sample(fc.string({ unit, minLength: 1 }), { seed: 7, numRuns: 300 });
  const [sheet] = await throughXlsx(notes.map((note) => ({ note, amount: '' })));
  expect(sheet!.slice(1)).toEqual(notes.map((note) => [note]));
});

test('an amount that a double cannot hold is written as text', async () => {
  const [sheet] = await throughXlsx(
    ['-12.50', '999999999999999.99'].map((amount) => ({ note: 'a', amount })),
  );
  expect(sheet!.slice(1)).toMatchObject([
    ['a', { number: '-12.5' }],
    ['a', '999999999999999.99'],
  ]);
});

test('rows that do not fit go on to another sheet', async () => {
  const sheets = await throughXlsx(
    [...'abcd'].map((note) => ({ note, amount: '' })),
    3,
  );
  expect(sheets.map((rows) => rows.map(([note]) => note).join())).toEqual(['Note,a,b', 'Note,c,d']);
});

test('a reader who leaves releases the source', async () => {
  let state = 'unread';
  async function* endless() {
    try {
      for (let n = 0; ; n++) {
        state = 'open';
        yield [{ note: String(n), amount: '1' }];
      }
    } finally {
      state = 'released';
    }
  }
  for await (const _ of writeXlsx(reportOf(endless()))) if (state === 'open') break;
  expect(state).toBe('released');
});

test('a failing source fails the workbook', async () => {
  async function* failing() {
    yield [{ note: 'a', amount: '1' }];
    throw new Error('The store is gone');
  }
  await expect(buffer(writeXlsx(reportOf(failing())))).rejects.toThrow('The store is gone');
});
