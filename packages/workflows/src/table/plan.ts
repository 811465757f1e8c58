import { copyFile, readFile } from "node:fs/promises";
import { type Job, readStored, type Snapshot, snapshotSchema, type Workspace } from "@longhaul/contracts";
import { z } from "zod";

/** The workflow's name. */
export const TABLE = "table";

const storedStep = z.object({
  name: z.string(),
  /** The service's name, even if the order left it to be inferred. */
  provider: z.string(),
  model: z.string(),
  mode: z.enum(["now", "batch"]).optional(),
  input: z.record(z.string(), z.unknown()),
  makes: z.enum(["image", "video", "speech", "text", "any"]),
  /** Cells get their types from it, so a request is never made without it. */
  hasSchema: z.boolean(),
});

export type StoredStep = z.output<typeof storedStep>;

const planSchema = z.object({
  steps: z.array(storedStep),
  /** JSON of `TableData`. */
  data: snapshotSchema,
  /** The table as it was given, of which the results table is a copy. */
  source: snapshotSchema,
  reading: z.object({
    sheet: z.string().optional(),
    encoding: z.string().optional(),
    headerRow: z.number().optional(),
    wanted: z.array(z.string()),
  }),
  /** The results table's, with its dot. */
  extension: z.string(),
  take: z.number(),
  /** Claims up to this number are ignored, in every round. */
  claimsAfter: z.number(),
});

export type TablePlan = z.output<typeof planSchema>;

export interface TableRow {
  /** Counted from the first row below the header. */
  number: number;
  /** Where the user finds it in the file. */
  line: number;
  key?: string;
  /** Of its files, without an extension. */
  fileName: string;
  /** The text of the columns that the steps use. */
  cells: string[];
}

/** The rows to be run, as they were read. A later version's reader might find others. */
export interface TableData {
  /** Those that the steps use. */
  columns: string[];
  rows: TableRow[];
  /** The user's files, by what the cell or the step calls them. */
  files: [source: string, file: Snapshot][];
}

export function readPlan(stored: unknown): TablePlan {
  return readStored(planSchema, stored, "plan");
}

export async function readData(
  { data }: TablePlan,
  groupId: string,
  workspace: Workspace,
): Promise<TableData> {
  return JSON.parse(await readFile(await keptCopy(data, "rows", groupId, workspace), "utf8"));
}

/** A snapshot is swept a week after its group's end, and a retry may come later, so the group keeps a copy. */
export function keptCopy(
  file: Snapshot,
  name: string,
  id: Job["id"],
  { keep, inputs }: Workspace,
): Promise<string> {
  return keep({ id }, name, async (to) => copyFile(await inputs.localPath(file), to));
}
