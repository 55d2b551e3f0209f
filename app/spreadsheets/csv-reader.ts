import { isUtf8 } from 'node:buffer';
import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseWhole } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { badRows, FileRefusal } from './file-refusal.ts';
import { MAX_SHEET_COLUMNS, MAX_TITLE_ROWS, type Row, type Sheet } from './sheet.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const CHUNK_BYTES = 2 ** 16;
const MAX_ROW_BYTES = 2 ** 17;

const TOLERANT: Options = {
  record_delimiter: ['\r\r\n', '\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  skip_empty_lines: true,
  max_record_size: MAX_ROW_BYTES,
  ignore_last_delimiters: MAX_SHEET_COLUMNS,
};

/** The separator is the one under which a row gets the highest `headerScore`. */
export function readCsv(file: Buffer, headerScore: (cells: string[]) => number): Sheet {
  const text = toUtf8(file);
  if (text.subarray(0, CHUNK_BYTES).includes(0)) {
    throw new FileRefusal('UNSUPPORTED_MEDIA_TYPE', 'The file is neither CSV nor XLSX.');
  }
  const hint = /^"?sep=(.)"?[,;\t]*(\r\n|\n|\r)/i.exec(text.toString('utf8', 0, 200));
  const body = text.subarray(Buffer.byteLength(hint?.[0] ?? ''));
  return { rows: rowsOf(body, hint?.[1] ?? bestSeparator(body, headerScore)) };
}

function toUtf8(file: Buffer): Buffer {
  const start = file.subarray(0, 3).toString('hex');
  // Without a byte order mark, UTF-16 shows in the zero half of its first character.
  const isUtf16 = /^(fffe|feff|00|..00)/.test(start);
  if (isUtf16) return Buffer.from(iconv.decode(file, 'utf-16'));
  const unmarked = start === 'efbbbf' ? file.subarray(3) : file;
  return isUtf8(unmarked) ? unmarked : Buffer.from(iconv.decode(unmarked, 'windows-1252'));
}

function optionsFor(delimiter: string): Options {
  // Trimming lets a quote open after ", ". It would swallow tabs that separate empty cells.
  return { ...TOLERANT, delimiter, ltrim: delimiter !== '\t' };
}

function bestSeparator(body: Buffer, headerScore: (cells: string[]) => number): string {
  const scores = SEPARATORS.map((separator) => {
    const top = parseWhole(body.subarray(0, CHUNK_BYTES), {
      ...optionsFor(separator),
      skip_records_with_error: true,
      skip_records_with_empty_values: true,
      to: MAX_TITLE_ROWS + 1,
    });
    return Math.max(0, ...top.map(headerScore));
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))] ?? ',';
}

async function* rowsOf(body: Buffer, separator: string): AsyncGenerator<Row[]> {
  const parser = Readable.from(chunksOf(body)).pipe(
    parse({ ...optionsFor(separator), info: true }),
  );
  let rows: Row[] = [];
  try {
    for await (const { record, info } of parser) {
      rows.push({ number: info.records + info.empty_lines, cells: record.map(unguarded) });
      if (rows.length < 500) continue;
      yield rows;
      rows = [];
      await nextTurn();
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const row = parser.info.records + parser.info.empty_lines + 1;
    const detail = 'A quotation mark in this row is not closed properly, or the row is too long.';
    throw badRows([{ row, column: '', detail }]);
  }
  yield rows;
}

async function* chunksOf(body: Buffer): AsyncGenerator<Buffer> {
  for (let start = 0; start < body.length; start += CHUNK_BYTES) {
    yield body.subarray(start, start + CHUNK_BYTES);
    await nextTurn();
  }
}

/** Undoes the two ways in which exports make Excel keep text as text: `="007"` and `'007`. */
function unguarded(text: string): string {
  if (text[0] === '=') return /^="([^"]*)"$/.exec(text)?.[1] ?? text;
  return /^'([-=+@]|[\d.,]+$)/.test(text) ? text.slice(1) : text;
}
