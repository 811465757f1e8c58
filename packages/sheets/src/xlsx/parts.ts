/** The XML around a worksheet's rows: the least that makes a workbook. */

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";
const FIRST_CUSTOM_FORMAT = 164;

export const SHEET_PART = "xl/worksheets/sheet1.xml";
export const STYLES_PART = "xl/styles.xml";
export const SHEET_START = `${DECLARATION}<worksheet xmlns="${MAIN}">`;

export function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The parts that do not depend on the rows, by name. */
export function fixedParts(sheet: string, date1904: boolean): Record<string, string> {
  return {
    "[Content_Types].xml":
      `${DECLARATION}<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      '<Default Extension="xml" ContentType="application/xml"/>' +
      `<Override PartName="/xl/workbook.xml" ContentType="${CONTENT_TYPE}.sheet.main+xml"/>` +
      `<Override PartName="/${SHEET_PART}" ContentType="${CONTENT_TYPE}.worksheet+xml"/>` +
      `<Override PartName="/${STYLES_PART}" ContentType="${CONTENT_TYPE}.styles+xml"/></Types>`,
    "_rels/.rels": relationships({ officeDocument: "xl/workbook.xml" }),
    "xl/_rels/workbook.xml.rels": relationships({ worksheet: "worksheets/sheet1.xml", styles: "styles.xml" }),
    "xl/workbook.xml":
      `${DECLARATION}<workbook xmlns="${MAIN}" xmlns:r="${RELATIONSHIPS}">` +
      `<workbookPr date1904="${Number(date1904)}"/>` +
      `<sheets><sheet name="${escapeXml(sheet)}" sheetId="1" r:id="rId1"/></sheets></workbook>`,
  };
}

/** One cell style for each number format, in the order given. */
export function stylesPart(formats: readonly (number | string)[]): string {
  const idOf = (format: number | string, at: number): number =>
    typeof format === "number" ? format : FIRST_CUSTOM_FORMAT + at;
  const custom = formats.flatMap((format, at) =>
    typeof format === "string"
      ? `<numFmt numFmtId="${idOf(format, at)}" formatCode="${escapeXml(format)}"/>`
      : [],
  );
  const styles = formats.map(
    (format, at) =>
      `<xf numFmtId="${idOf(format, at)}" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>`,
  );
  return (
    `${DECLARATION}<styleSheet xmlns="${MAIN}">` +
    (custom.length > 0 ? `<numFmts count="${custom.length}">${custom.join("")}</numFmts>` : "") +
    '<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>' +
    '<fills count="2"><fill><patternFill patternType="none"/></fill>' +
    '<fill><patternFill patternType="gray125"/></fill></fills>' +
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>' +
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>' +
    `<cellXfs count="${styles.length}">${styles.join("")}</cellXfs>` +
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
  );
}

function relationships(targets: Record<string, string>): string {
  const entries = Object.entries(targets).map(
    ([type, target], at) =>
      `<Relationship Id="rId${at + 1}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`,
  );
  const namespace = `${SCHEMAS}/package/2006/relationships`;
  return `${DECLARATION}<Relationships xmlns="${namespace}">${entries.join("")}</Relationships>`;
}
