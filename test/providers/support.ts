import { readFile } from "node:fs/promises";
import { sampleImage } from "@longhaul/fakes/media";
import { testSandbox } from "@longhaul/testing/suite";
import { expect } from "vitest";
import { admittedRequests } from "../compat/ledger.ts";

const ENDED = /^(succeeded|partial|failed|cancelled|expired|unknown)$/;

export const ALWAYS = { times: Infinity };
export const reply = (status, body, headers) => ({ kind: "reply", status, body, headers });
/** A long `Retry-After` skips the HTTP client's own pauses, which no setting shortens. */
export const withoutPauses = { "retry-after": "60" };

export const model = (provider, model, input = { prompt: "a kite" }) => [
  "mcp-jobs",
  "submit_job",
  { provider, model, input },
];

/** A machine with one provider's fake, on which calls are made as a user makes them. */
export async function withFake(starting, settings = {}) {
  const sandbox = await testSandbox({ LONGHAUL_BACKOFF_MS: "1", LONGHAUL_POLL_MS: "5", ...settings });
  const fake = await sandbox.use(starting);
  await sandbox.write("output/kite.png", sampleImage("a kite", { width: 16, height: 16 }));
  await sandbox.write("output/rows.csv", "text,photo\na kite,kite.png\n");
  const given = await sandbox.files();
  const desk = await sandbox.start("mcp-jobs");
  const servers = { "mcp-jobs": desk };

  const current = async (id) => (await desk.ok("check_jobs", { ids: [id], waitSeconds: 0 })).items[0];
  async function ask([app, tool, args]) {
    servers[app] ??= await sandbox.start(app);
    return (await servers[app].call(tool, args)).text;
  }
  async function order(call) {
    const text = await ask(call);
    const admitted = admittedRequests(sandbox).at(-1);
    if (!admitted) throw new Error(`Nothing was admitted: ${text}`);
    return admitted.id;
  }
  /** `said` is all that the user is told: the status, and the text in the files that were saved. */
  async function ended(id) {
    await expect.poll(async () => (await current(id)).state).toMatch(ENDED);
    const { text, data } = await desk.call("check_jobs", { ids: [id] });
    const saved = (await sandbox.files()).filter((path) => !given.includes(path));
    const texts = saved
      .filter((path) => /\.(csv|jsonl?|txt)$/.test(path))
      .map((path) => readFile(path, "utf8"));
    return { ...data.items[0], saved, said: [text, ...(await Promise.all(texts))].join("\n") };
  }
  return { sandbox, fake, desk, ask, current, order, ended, run: async (call) => ended(await order(call)) };
}
