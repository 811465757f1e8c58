// Has the built servers make jobs in every state, and stores their ledger as test/chaos/ledgers/format-N.sql.
// Run it once for each new format. A stored ledger is never made again: later versions must open it as it is.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startGemini } from "@longhaul/fakes/gemini";
import { startMinimax } from "@longhaul/fakes/minimax";
import { startSats4Ai } from "@longhaul/fakes/sats4ai";
import { DEFAULT_MODELS } from "@longhaul/providers/gemini";
import { createSandbox } from "@longhaul/testing";
import Connection from "libsql";
import { LEDGER_FORMAT } from "../../packages/job-engine/src/ledger/schema.ts";

const sandbox = await createSandbox({ LONGHAUL_BACKGROUND: "off" });
const fakes = {
  minimax: await sandbox.use(startMinimax({ renderMs: Infinity })),
  sats4ai: await sandbox.use(startSats4Ai()),
  gemini: await sandbox.use(
    startGemini({
      imageScale: 0.05,
      override: ({ prompt }) => (prompt === "blocked" ? "blocked" : undefined),
    }),
  ),
};
const { minimax, gemini } = fakes;
await sandbox.run("mcp-jobs", ["budget", "50"]);

const images = await sandbox.start("mcp-imagen-batch");
const { session_id } = await images.ok("start_image_batch", { prompts: ["a red kite", "blocked"] });
await images.ok("get_batch_status", { session_id, wait_seconds: 45 });
await images.leave();

const sheets = await sandbox.start("mcp-gemini-batch");
gemini.options.batchEnd = "EXPIRED";
await sheets.ok("batch_process", {
  inputFile: await sandbox.write("rows.csv", "prompt\nrow\n"),
  waitSeconds: 45,
});
await sheets.ok("chat", { message: "Hello" });
await sheets.leave();

const jobs = await sandbox.start("mcp-jobs");
await jobs.ok("generate_video", { prompt: "unpaid", duration: 5 });
await jobs.ok("run_table", {
  rows: [{ thing: "an owl" }, { thing: "blocked" }],
  steps: [
    { name: "idea", model: DEFAULT_MODELS.batch, input: { prompt: "{{thing}}" } },
    { name: "caption", model: DEFAULT_MODELS.batch, input: { prompt: "Caption {{idea}}" } },
  ],
  project: "zoo",
  waitSeconds: 45,
});
await jobs.leave();

const videos = await sandbox.start("mcp-hailuo");
const buy = async (prompt: string, more = {}): Promise<{ task_id: unknown }> => ({
  task_id: (await videos.ok("hailuo_generate_video", { prompt, ...more })).task_id,
});
const finish = async (prompt: string, wait_seconds: number): Promise<unknown> => {
  const task = await buy(prompt);
  minimax.tasks.finish();
  return videos.ok("hailuo_get_task", { ...task, wait_seconds });
};
await finish("saved", 45);
await videos.ok("hailuo_cancel_task", await buy("cancelled"));
minimax.inject("submit", { kind: "drop" });
await buy("lost", { model: "MiniMax-Hailuo-2.3" });
minimax.inject("download", { kind: "stall" });
await finish("being saved", 3);
await buy("running");
minimax.inject("submit", { kind: "stall", before: true });
await videos.ok("hailuo_generate_videos", { prompts: ["being sent", "queued"] });
await videos.kill();

const stored = Object.entries(fakes).reduce(
  (text, [name, { url, files }]) =>
    text
      .replaceAll(new URL(url).host, `${name}.invalid`)
      .replaceAll(files.url, `http://files.${name}.invalid`),
  dump(join(sandbox.home, "ledger.db")).replaceAll(sandbox.root, "/sandbox"),
);
await sandbox.close();
const target = new URL(`../../test/chaos/ledgers/format-${LEDGER_FORMAT}.sql`, import.meta.url);
await writeFile(target, stored, { flag: "wx" });

function dump(path: string): string {
  const database = new Connection(path);
  const rows = (query: string): unknown[][] => database.prepare(query).raw().all() as unknown[][];
  const literal = (value: unknown): string =>
    typeof value === "string" ? `'${value.replaceAll("'", "''")}'` : String(value);
  const schema = rows("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL AND type <> 'trigger'").flat();
  // They come last, or restoring the rows would fire them again.
  const triggers = rows("SELECT sql FROM sqlite_schema WHERE type = 'trigger'").flat();
  const contents = rows("SELECT name FROM sqlite_schema WHERE type = 'table'").flatMap(([table]) =>
    rows(`SELECT * FROM ${table}`).map(
      (row) => `INSERT INTO ${table} VALUES (${row.map(literal).join(", ")})`,
    ),
  );
  database.close();
  return [...schema, ...contents, ...triggers, ""].join(";\n");
}
