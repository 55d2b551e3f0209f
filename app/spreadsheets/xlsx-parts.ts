const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** Indexes into `cellXfs`. The style of a number is `number` plus its decimals, up to four. */
export const STYLES = { text: 1, heading: 2, number: 3 };

export const SHEET_END = '</sheetData></worksheet>';

/** Columns are formatted as text, so that a code typed into a template keeps its zeros. */
export function sheetStart(columns: { isNumber?: boolean }[]): string {
  const widths = columns.map(
    ({ isNumber }, i) =>
      `<col min="${i + 1}" max="${i + 1}" width="20" customWidth="1" style="${isNumber ? 0 : STYLES.text}"/>`,
  );
  return `${PROLOG}<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols>${widths.join('')}</cols><sheetData>`;
}

/** Every part of a workbook but its sheets, by path. */
export function workbookParts(title: string, sheetCount: number): Record<string, string> {
  const sheets = Array.from({ length: sheetCount }, (_, i) => i + 1);
  const each = (xml: (n: number) => string) => sheets.map(xml).join('');
  return {
    '[Content_Types].xml': `${PROLOG}<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Override PartName="/xl/workbook.xml" ContentType="${TYPES}.sheet.main+xml"/>
<Override PartName="/xl/styles.xml" ContentType="${TYPES}.styles+xml"/>
${each((n) => `<Override PartName="/xl/worksheets/sheet${n}.xml" ContentType="${TYPES}.worksheet+xml"/>`)}
</Types>`,
    '_rels/.rels': relations([['officeDocument', 'xl/workbook.xml']]),
    'xl/_rels/workbook.xml.rels': relations([
      ...sheets.map((n) => ['worksheet', `worksheets/sheet${n}.xml`]),
      ['styles', 'styles.xml'],
    ]),
    'xl/workbook.xml': `${PROLOG}<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>
${each((n) => `<sheet name="${n > 1 ? `${title} ${n}` : title}" sheetId="${n}" r:id="rId${n}"/>`)}
</sheets></workbook>`,
    'xl/styles.xml': styles(),
  };
}

function relations(targets: string[][]): string {
  const list = targets.map(
    ([type, target], i) =>
      `<Relationship Id="rId${i + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `${PROLOG}<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${list.join('')}</Relationships>`;
}

function styles(): string {
  const codes = ['#,##0', '#,##0.0', '#,##0.00', '#,##0.000', '#,##0.0000'];
  const xf = (format: number, font = 0) =>
    `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0" applyNumberFormat="1"/>`;
  const font = '<sz val="11"/><name val="Calibri"/>';
  return `${PROLOG}<styleSheet xmlns="${MAIN}">
<numFmts>${codes.map((code, i) => `<numFmt numFmtId="${164 + i}" formatCode="${code}"/>`).join('')}</numFmts>
<fonts><font>${font}</font><font><b/>${font}</font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders><border/></borders><cellStyleXfs>${xf(0)}</cellStyleXfs>
<cellXfs>${xf(0)}${xf(49)}${xf(49, 1)}${codes.map((_, i) => xf(164 + i)).join('')}</cellXfs>
</styleSheet>`;
}
