import { posix } from 'node:path';
import { FileRefusal } from './file-refusal.ts';
import { GENERAL, type NumberFormat, numberFormat } from './number-cell.ts';
import { damaged, type WorkbookArchive, type XmlVisitor } from './workbook-archive.ts';

const MAX_STRINGS = 1_000_000;
const MAX_FORMATS = 65_536;
const MAX_RELATIONS = 2000;

/** All that it takes to make sense of a sheet's cells. */
export interface Workbook {
  /** Only the visible ones. */
  sheets: { name: string; path: string }[];
  strings: string[];
  formats: NumberFormat[];
  is1904: boolean;
}

export async function readWorkbook(archive: WorkbookArchive): Promise<Workbook> {
  const main = (await relationsOf(archive, '')).find(({ type }) => type === 'officeDocument');
  if (!main || !/workbook[^/]*\.xml$/i.test(main.path)) {
    throw new FileRefusal('UNSUPPORTED_MEDIA_TYPE', 'Save the file as XLSX or CSV.');
  }
  const relations = await relationsOf(archive, main.path);
  const workbook: Workbook = { sheets: [], strings: [], formats: [], is1904: false };
  await archive.visit(main.path, {
    open(name, attributes) {
      if (name === 'workbookPr') workbook.is1904 ||= /^(1|true)$/.test(attributes.date1904 ?? '');
      if (name !== 'sheet' || (attributes.state ?? 'visible') !== 'visible') return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      const part = relations.find((relation) => relation.id === id);
      if (!part) throw damaged();
      add(workbook.sheets, { name: attributes.name?.slice(0, 99) ?? '', path: part.path });
    },
  });
  for (const { type, path } of relations) {
    if (!archive.has(path)) continue;
    if (type === 'sharedStrings') await archive.visit(path, stringsVisitor(workbook.strings));
    if (type === 'styles') await archive.visit(path, stylesVisitor(workbook.formats));
  }
  return workbook;
}

/** Gathers a value's text from its runs, leaving out phonetic guides. */
export class CellText {
  private text = '';
  private isInside = false;
  private isPhonetic = false;

  open(name: string): void {
    if (name === 'rPh') this.isPhonetic = true;
    this.isInside = (name === 't' || name === 'v') && !this.isPhonetic;
  }

  add(text: string): void {
    if (this.isInside) this.text += text;
  }

  close(name: string): void {
    if (name === 'rPh') this.isPhonetic = false;
    this.isInside = false;
  }

  take(): string {
    const { text } = this;
    this.text = '';
    return text.replace(/_x([\da-fA-F]{4})_/g, (_, hex) =>
      String.fromCharCode(Number.parseInt(hex, 16)),
    );
  }
}

function add<T>(list: T[], item: T, limit = MAX_RELATIONS): void {
  if (list.push(item) <= limit) return;
  throw new FileRefusal('TOO_LARGE', 'The workbook has too many sheets, texts or formats.');
}

async function relationsOf(archive: WorkbookArchive, owner: string) {
  const folder = posix.dirname(owner);
  const path = posix.join(folder, '_rels', `${posix.basename(owner)}.rels`);
  const relations: { id: string; type: string; path: string }[] = [];
  if (!archive.has(path)) return relations;
  await archive.visit(path, {
    open(name, { Id = '', Type = '', Target = '' }) {
      if (name !== 'Relationship') return;
      const path = posix.resolve('/', folder, Target).slice(1);
      add(relations, { id: Id, type: posix.basename(Type), path });
    },
  });
  return relations;
}

function stringsVisitor(strings: string[]): XmlVisitor {
  const value = new CellText();
  return {
    open: (name) => value.open(name),
    text: (text) => value.add(text),
    close(name) {
      value.close(name);
      if (name === 'si') add(strings, value.take(), MAX_STRINGS);
    },
  };
}

function stylesVisitor(formats: NumberFormat[]): XmlVisitor {
  const codes = new Map<string, string | undefined>();
  let section = '';
  return {
    open(name, { numFmtId, formatCode }) {
      if (name === 'numFmts' || name === 'cellXfs') section = name;
      if (section === 'numFmts' && numFmtId && codes.size < MAX_FORMATS) {
        codes.set(numFmtId, formatCode);
      }
      if (section !== 'cellXfs' || name !== 'xf') return;
      add(formats, numFmtId ? numberFormat(numFmtId, codes.get(numFmtId)) : GENERAL, MAX_FORMATS);
    },
    close(name) {
      if (name === section) section = '';
    },
  };
}
