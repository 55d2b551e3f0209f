import { quoted, tooManyRows } from './file-refusal.ts';
import { GENERAL, numberCell } from './number-cell.ts';
import { type Cell, MAX_SHEET_COLUMNS, MAX_SHEET_ROWS, type Row, type Sheet } from './sheet.ts';
import { CellText, readWorkbook, type Workbook } from './workbook.ts';
import { damaged, WorkbookArchive } from './workbook-archive.ts';

const LAST_EXCEL_COLUMN = 16_383;

/** The visible sheets. Formulas count by the value that was saved with them. */
export async function readXlsx(file: Buffer): Promise<Sheet[]> {
  const archive = await WorkbookArchive.open(file);
  const workbook = await readWorkbook(archive);
  return workbook.sheets.map(({ name, path }) => ({ name, rows: rowsOf(archive, workbook, path) }));
}

async function* rowsOf(archive: WorkbookArchive, workbook: Workbook, path: string) {
  const rows: Row[] = [];
  const value = new CellText();
  let row: Row = { number: 0, cells: [] };
  let column = -1;
  let attributes: Record<string, string> = {};
  let hasFormula = false;
  const steps = archive.visitInSteps(path, {
    open(name, given) {
      value.open(name);
      if (name === 'row') {
        row = { number: Number(given.r) || row.number + 1, cells: [] };
        if (row.number > MAX_SHEET_ROWS) throw tooManyRows();
        column = -1;
      } else if (name === 'c') {
        column = given.r ? columnIndex(given.r) : column + 1;
        if (column < 0 || column > LAST_EXCEL_COLUMN) throw damaged();
        attributes = given;
        hasFormula = false;
      } else if (name === 'f') hasFormula = true;
    },
    text: (text) => value.add(text),
    close(name) {
      value.close(name);
      if (name === 'row' && row.cells.length > 0) rows.push(row);
      if (name !== 'c') return;
      const cell = cellOf(value.take(), attributes, hasFormula, workbook);
      if (cell !== '' && column < MAX_SHEET_COLUMNS) row.cells[column] = cell;
    },
  });
  for await (const _ of steps) yield rows.splice(0);
}

function cellOf(
  stored: string,
  { t: type = 'n', s: style }: Record<string, string>,
  hasFormula: boolean,
  { strings, formats, is1904 }: Workbook,
): Cell {
  if (type === 'str' || type === 'inlineStr') return stored;
  if (stored === '') {
    const fault = 'The formula was never calculated. Open the workbook and save it again.';
    return hasFormula ? { fault } : '';
  }
  if (type === 'e') return { fault: `The cell shows the error ${quoted(stored)}.` };
  if (type === 'b') return stored === '1' ? 'TRUE' : 'FALSE';
  if (type === 'd') return stored.slice(0, 10);
  if (type !== 's') return numberCell(stored, formats[Number(style ?? 0)] ?? GENERAL, is1904);
  const text = strings[Number(stored)];
  if (text === undefined) throw damaged();
  return text;
}

function columnIndex(reference: string): number {
  let index = 0;
  for (let i = 0; reference.charCodeAt(i) >= 65; i++) {
    index = index * 26 + (reference.charCodeAt(i) & 31);
  }
  return index - 1;
}
