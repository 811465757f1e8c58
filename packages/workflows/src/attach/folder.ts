import { rm } from "node:fs/promises";
import { basename, dirname, sep } from "node:path";
import { type Inputs, isWebUrl, LonghaulError, type Snapshot, type UserFiles } from "@longhaul/contracts";
import { plural } from "@longhaul/formatters";
import { type Cell, writeSheet } from "@longhaul/sheets";
import { partition } from "es-toolkit";
import { names } from "../rows/reading.ts";
import { filesAsRows } from "../rows/source.ts";

const ATTACHABLE = /\.(pdf|png|jpe?g|jfif|webp|hei[cf]|wav|mp3|aac|m4a|aiff?|og[ag]|opus|flac)$/i;

/** The files of a folder or a glob, or one PDF, image or audio file. Undefined for a table. */
export async function filesIn(source: string, files: UserFiles): Promise<string[] | undefined> {
  const listed = await files.list(source);
  if (listed || !ATTACHABLE.test(source)) return listed;
  return [files.isRemote || isWebUrl(source) ? source : await files.resolve(source)];
}

/** Stores a table with a row for each of these files, and says which it has. Rows that attach get only files that can be. */
export async function folderAsSheet(
  paths: readonly string[],
  { attaches }: { attaches: boolean },
  inputs: Inputs,
): Promise<{ input: Snapshot; reading: string[] }> {
  const [taken, others] = partition(paths, (path) => !attaches || ATTACHABLE.test(path));
  const passedOver = `Not sent, as Gemini does not read their format: ${names(others.map((path) => basename(path)))}.`;
  const [first] = taken;
  if (!first) throw new LonghaulError(`No file is left to send. ${passedOver}`);

  const { columns, layout, rows } = filesAsRows(taken);
  async function* cells(): AsyncGenerator<Cell[]> {
    for await (const row of rows()) yield row.cells;
  }
  const staged = await inputs.stagingPath();
  try {
    await writeSheet(staged, layout, columns, cells());
    const folder = folderOfAll(first, taken);
    const input = await inputs.keepFile(`${basename(folder) || "files"}.csv`, staged);
    const hint = taken.every((path) => dirname(path) === folder)
      ? " Subfolders are read only by a glob with **."
      : "";
    const found = `Found ${plural(taken.length, "file")}, each a row with the columns ${names(columns)}.${hint}`;
    return { input, reading: others.length > 0 ? [found, passedOver] : [found] };
  } finally {
    await rm(staged, { force: true });
  }
}

/** The nearest folder above `path` that holds all of `paths`. */
function folderOfAll(path: string, paths: readonly string[]): string {
  const folder = dirname(path);
  const holdsAll = paths.every((each) => dirname(each) === folder || each.startsWith(folder + sep));
  return holdsAll || folder === path ? folder : folderOfAll(folder, paths);
}
