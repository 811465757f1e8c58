export { type Cell, cellText, isBlank } from "./cell.ts";
export { nameAddedColumns, nameKey } from "./columns.ts";
export { type PromptOptions, type Prompts, readPrompts } from "./deprecated.ts";
export { SheetError } from "./error.ts";
export { formatOf, outputExtension } from "./formats.ts";
export { LIMITS } from "./limits.ts";
export { encodeSheet, openSheet, writeSheet } from "./sheet.ts";
export {
  columnsUsed,
  compileTemplate,
  findColumn,
  parseTemplate,
  placeholdersIn,
  refuseUncalculated,
  type Template,
} from "./template.ts";
export type { Aside, Format, Layout, Reading, ReadOptions, Row, Sheet, Written } from "./types.ts";
export { UnfilledRows } from "./unfilled-rows.ts";
