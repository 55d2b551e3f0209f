/** Text, or one of the typed values that only a workbook has. */
export type Cell =
  | string
  /**
   * `number` is a plain decimal. `shown` adds the leading zeros of the cell's format, and `sign` is
   * the currency sign that the format shows, if any.
   */
  | { number: string; shown: string; sign: string; asDate: string | undefined }
  | { date: string }
  /** Why the cell holds no value, as a sentence. */
  | { fault: string };

export interface Row {
  /** As a spreadsheet program shows it. */
  number: number;
  cells: (Cell | undefined)[];
}

export interface Sheet {
  /** Absent for CSV. */
  name?: string;
  /** In chunks, between which other work goes on. */
  rows: AsyncIterable<Row[]>;
}

export const MAX_FILE_BYTES = 32 * 2 ** 20;
export const MAX_ROWS = 100_000;
/** Excel's own bound. Within it, empty rows do not count against a file. */
export const MAX_SHEET_ROWS = 1_048_576;
/** Cells further right are not looked at. */
export const MAX_SHEET_COLUMNS = 1024;
/** How many filled rows may stand above the header. */
export const MAX_TITLE_ROWS = 50;

export function textOf(cell: Cell | undefined): string {
  if (typeof cell === 'string') return cell.trim();
  if (cell === undefined || 'fault' in cell) return '';
  return 'date' in cell ? cell.date : cell.shown;
}

export function isNumber(cell: Cell | undefined): cell is Extract<Cell, { number: string }> {
  return typeof cell === 'object' && 'number' in cell;
}

export function isEmpty(cell: Cell | undefined): boolean {
  return cell === undefined || (typeof cell === 'string' && cell.trim() === '');
}

/** 0 is A, and 26 is AA. */
export function columnLetters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : columnLetters(Math.floor(index / 26) - 1) + last;
}
