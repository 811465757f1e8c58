import { randomUUID } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { cellText, openSheet, SheetError, writeSheet } from "../src/index.ts";

/** A path without an extension, as a snapshot has. Its file is deleted when the test ends. */
export function newPath() {
  const path = join(tmpdir(), `longhaul-sheet-${randomUUID()}`);
  onTestFinished(() => rm(path, { force: true }));
  return path;
}

export async function save(content) {
  const path = newPath();
  await writeFile(path, content);
  return path;
}

export async function load(path, name, options = {}) {
  const sheet = await openSheet(path, { name, ...options });
  const rows = [];
  for await (const row of sheet.rows()) rows.push(row);
  const cells = rows.map((row) => row.cells);
  return { ...sheet, rows, cells, table: [sheet.columns, ...cells.map((row) => row.map(cellText))] };
}

export const read = async (name, content, options) => load(await save(content), name, options);

/** The message with which a file is refused. */
export async function refusal(name, content, options) {
  const outcome = await read(name, content, options).catch((error) => error);
  if (outcome instanceof SheetError) return outcome.message;
  throw outcome instanceof Error
    ? outcome
    : new Error(`Read as ${JSON.stringify(outcome.table.slice(0, 5))}`);
}

export async function write(layout, columns, rows) {
  const path = newPath();
  await writeSheet(path, layout, columns, rows);
  return path;
}
