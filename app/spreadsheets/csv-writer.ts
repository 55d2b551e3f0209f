import { stringify } from 'csv-stringify/sync';
import type { Report } from './report.ts';

const RFC_4180 = { record_delimiter: '\r\n', quoted_match: /[\r\n;\t]/ };
const FORMULA = /^(\s*[-=+@＝＋－＠]|[\t\r\n])/;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export async function* writeCsv<T>({ columns, items }: Report<T>): AsyncGenerator<string> {
  // Without the byte order mark, Excel reads UTF-8 as Windows-1252.
  yield stringify([columns.map(({ heading }) => heading)], { ...RFC_4180, bom: true });
  for await (const chunk of items) {
    const rows = chunk.map((item) =>
      columns.map(({ key, isNumber }) => {
        const text = String(item[key] ?? '');
        return !isNumber && FORMULA.test(text) ? `'${text}` : text;
      }),
    );
    yield stringify(rows, RFC_4180);
  }
}
