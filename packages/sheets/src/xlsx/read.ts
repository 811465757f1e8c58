import { listNames, SheetError } from "../error.ts";
import { LIMITS } from "../limits.ts";
import { fillSample, hasRows, openTable } from "../table.ts";
import type { Row, Sheet } from "../types.ts";
import { damaged, streamPart } from "./archive.ts";
import { readNumberFormats } from "./numbers.ts";
import { RowBuilder } from "./rows.ts";
import { readSharedStrings } from "./strings.ts";
import { findSheet, readWorkbook, type Worksheet } from "./workbook.ts";

const MAX_SHEETS_TRIED = 5;

export async function openXlsx(path: string, wanted: string | undefined): Promise<Sheet> {
  const { sheets, date1904, stringsPart, stylesPart } = await readWorkbook(path);
  const strings = await readSharedStrings(path, stringsPart);
  const formatNumber = await readNumberFormats(path, stylesPart, date1904);

  async function open({ name, part }: Worksheet): Promise<Sheet> {
    async function* readGrid(): AsyncGenerator<Row[]> {
      const builder = new RowBuilder(strings, formatNumber);
      for await (const length of streamPart(path, part, LIMITS.xlsxSheetBytes, builder)) {
        yield builder.take(length);
      }
    }
    const sample: Row[] = [];
    await fillSample(sample, readGrid());
    // A worksheet leaves empty cells out, so a short header does not mean that a row has too many.
    const width = Math.max(0, ...sample.map(({ cells }) => cells.length));
    for (const { cells } of sample) while (cells.length < width) cells.push("");
    return openTable({ format: "xlsx", sheet: name, date1904 }, sample, readGrid);
  }

  return wanted ? open(findSheet(sheets, wanted)) : openDefault(sheets, open);
}

/**
 * Opens the first visible sheet with rows. Throws if that has one column and another follows: it may be a cover
 * page.
 */
async function openDefault(
  worksheets: readonly Worksheet[],
  open: (worksheet: Worksheet) => Promise<Sheet>,
): Promise<Sheet> {
  const visible = worksheets.filter((worksheet) => worksheet.visible);
  if (!visible[0]) throw damaged("it has no visible worksheet");
  let oneColumn: Sheet | undefined;
  for (const worksheet of visible.slice(0, MAX_SHEETS_TRIED)) {
    const sheet = await open(worksheet);
    if (!(await hasRows(sheet))) continue;
    if (oneColumn) {
      throw new SheetError(
        "Several sheets have rows, and the first could be a cover page.",
        `Pass one as \`sheet\`: ${listNames(visible.map(({ name }) => name))}.`,
      );
    }
    if (sheet.columns.length > 1) return sheet;
    oneColumn = sheet;
  }
  return oneColumn ?? open(visible[0]);
}
