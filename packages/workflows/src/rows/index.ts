export { type BoundRow, type BoundTable, readTable, rowError, type TableOptions } from "./read.ts";
