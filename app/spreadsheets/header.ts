import { isCurrency } from '../../chaincode/domain/money.ts';
import { type Cell, isEmpty, textOf } from './sheet.ts';

export interface Column {
  /** As the template has it. */
  name: string;
  /** What else people call it. Case, accents, spaces and punctuation never matter. */
  aliases: string[];
  required?: boolean;
}

export type Columns<K extends string> = Record<K, Column>;

/** One row, read as if it were the header. */
export interface Header<K extends string> {
  places: Map<K, { index: number; heading: string }>;
  /** Columns that two cells claim equally well. */
  doubled: Set<K>;
  missing: K[];
  unknown: string[];
  /** Up to the last cell with a heading. */
  width: number;
  /** With any empty cells after that. */
  cellCount: number;
}

const MAX_HEADING_LENGTH = 80;

export function headerReader<K extends string>(
  columns: Columns<K>,
): (cells: (Cell | undefined)[]) => Header<K> {
  const keys = Object.keys(columns) as K[];
  const names = keys.map((key) => ({ key, spelling: plain(columns[key].name) }));
  const aliases = keys.flatMap((key) =>
    columns[key].aliases.map((alias) => ({ key, spelling: plain(alias) })),
  );

  /** The lower the rank, the surer the match: "Amount" wins over "Value" beside it. */
  function match(heading: string): { key: K; rank: number } | undefined {
    const whole = plain(heading);
    const withoutNote = plain(splitNote(heading).name);
    const found = [
      names.find(({ spelling }) => spelling === whole),
      aliases.find(({ spelling }) => spelling === whole),
      [...names, ...aliases].find(({ spelling }) => spelling === withoutNote),
      names.find(({ spelling }) => isMisspelling(whole, spelling)),
    ];
    const rank = found.findIndex(Boolean);
    return found[rank] && { key: found[rank].key, rank };
  }

  return (cells) => {
    const width = cells.findLastIndex((cell) => !isEmpty(cell)) + 1;
    const header: Header<K> = {
      places: new Map(),
      doubled: new Set(),
      missing: [],
      unknown: [],
      width,
      cellCount: cells.length,
    };
    const ranks = new Map<K, number>();
    cells.forEach((cell, index) => {
      const heading = textOf(cell).slice(0, MAX_HEADING_LENGTH);
      if (heading === '') return;
      const found = match(heading);
      const best = (found && ranks.get(found.key)) ?? Number.POSITIVE_INFINITY;
      if (!found || found.rank > best) header.unknown.push(heading);
      else if (found.rank === best) header.doubled.add(found.key);
      else {
        const beaten = header.places.get(found.key);
        if (beaten) header.unknown.push(beaten.heading);
        ranks.set(found.key, found.rank);
        header.doubled.delete(found.key);
        header.places.set(found.key, { index, heading });
      }
    });
    header.missing = keys.filter((key) => columns[key].required && !header.places.has(key));
    return header;
  };
}

/** The note of "Amount (000s)" is in its brackets, and that of "Amount in EUR" is its currency. */
export function splitNote(heading: string): { name: string; note: string } {
  const bracketed = /[([](.*)[)\]]/s.exec(heading);
  const code = /[\s_](?:in )?([A-Z]{3})$/.exec(heading);
  const found = bracketed ?? (isCurrency(code?.[1] ?? '') ? code : null);
  return { name: heading.replace(found?.[0] ?? '', ''), note: found?.[1]?.trim() ?? '' };
}

function plain(heading: string): string {
  return heading
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** One letter more, less or different, or two swapped. The first letter must be right. */
function isMisspelling(typed: string, name: string): boolean {
  if (name.length < 6 || typed[0] !== name[0]) return false;
  let at = 0;
  while (at < name.length && typed[at] === name[at]) at++;
  const [a, b] = [typed.slice(at), name.slice(at)];
  const isSwap = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1) || isSwap;
}
