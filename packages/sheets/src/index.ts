export { type Cell, cellText } from "./cell.ts";
export { nameAddedColumns } from "./columns.ts";
export { SheetError } from "./error.ts";
export { formatOf, outputExtension } from "./formats.ts";
export { LIMITS } from "./limits.ts";
export { type PromptOptions, readPrompts } from "./prompts.ts";
export { openSheet, writeSheet } from "./sheet.ts";
export { compileTemplate, findColumn, type Template } from "./template.ts";
export type { Format, Layout, ReadOptions, Row, Sheet } from "./types.ts";
