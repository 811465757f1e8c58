import { readFile } from "node:fs/promises";
import { type GeminiFake, type GeminiOptions, startGemini } from "@longhaul/fakes/gemini";
import { cellText, openSheet } from "@longhaul/sheets";
import type { Env } from "@longhaul/testing";
import { testSandbox } from "@longhaul/testing/suite";
import type { BatchResult } from "../src/batch/reply.ts";

export const APP = "mcp-gemini-batch";

export type Batch = BatchResult & {
  batchName: string;
  outputFile: string;
  job: NonNullable<BatchResult["job"]>;
};

export async function setUp(options: GeminiOptions = {}, env: Env = {}) {
  const sandbox = await testSandbox(env);
  const fake = await sandbox.use(startGemini(options));
  const server = await sandbox.start(APP);
  const wait = ({ batchName }: { batchName: string }) =>
    server.ok<Batch>("batch_get_status", { batchName, autoPoll: true });
  const start = async (content: string | Uint8Array, args = {}, name = "input.csv") =>
    server.ok<Batch>("batch_process", { inputFile: await sandbox.write(name, content), ...args });
  const run = async (...args: Parameters<typeof start>) => wait(await start(...args));
  return { sandbox, fake, server, wait, start, run };
}

/** A file of one column, whose prompts are `row 1`, `row 2` and so on. */
export function numberedRows(count: number): string {
  return `prompt\n${Array.from({ length: count }, (_, at) => `row ${at + 1}\n`).join("")}`;
}

export async function readRows(path: string): Promise<Record<string, string>[]> {
  const { columns, rows } = await openSheet(path);
  const records: Record<string, string>[] = [];
  for await (const { cells } of rows())
    records.push(Object.fromEntries(columns.map((name, at) => [name, cellText(cells[at])])));
  return records;
}

export async function readJsonl(path: string) {
  return (await readFile(path, "utf8"))
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function toJsonl(values: readonly unknown[]): string {
  return values.map((value) => `${JSON.stringify(value)}\n`).join("");
}

/** The lines that Gemini received for its nth batch. */
export function sentLines(fake: GeminiFake, batch = 0) {
  return readJsonl(fake.batches[batch]?.spec.inputPath ?? "");
}

export function ask(text: string) {
  return { contents: [{ parts: [{ text }] }] };
}

export const SCORE = {
  type: "object",
  properties: { score: { type: "integer", minimum: 1, maximum: 5 }, reason: { type: "string" } },
  required: ["score"],
};
