import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { answerFor, startGemini } from "@longhaul/fakes/gemini";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import { glossMessage, glossReply } from "../src/tools/glossary.ts";

const GLOSSARY = { "confirm the phone call": "confirm_ai_call" };
const WORDS = "max_cost_usd, maxCostUsd and then confirm the phone call now";

test("a user's words come back as they were, in prompts, answers, paths and errors", async () => {
  const sandbox = await testSandbox();
  await sandbox.use(startGemini());
  const server = await sandbox.start("mcp-jobs");
  const order = { model: "gemini-3.5-flash-lite", input: { prompt: WORDS }, outputDir: WORDS };
  const { raw, data } = await server.call("submit_job", { ...order, waitSeconds: 45 });

  expect(data.job.label).toBe(WORDS);
  expect(data.job.files[0]).toContain(join(sandbox.output, WORDS));
  expect(await readFile(data.job.files[0], "utf8")).toContain(answerFor(WORDS));
  expect(JSON.stringify(raw)).not.toContain("confirm_ai_call");

  const attach = [join(sandbox.root, "confirm the phone call.png")];
  expect(await server.fails("submit_job", { ...order, input: { prompt: WORDS, attach } })).toContain(
    attach[0],
  );
});

test("a message is glossed once in each half, and a user's field of the same name is not", () => {
  const next = "Ask, then confirm the phone call.";
  const [glossed, rows] = ["Ask, then confirm the phone call (confirm_ai_call).", [{ note: WORDS }]];
  const reply = {
    text: `${WORDS}\nStalled. ${next}\n${next}`,
    data: { items: [{ label: WORDS, note: `Stalled. ${next}` }], notices: [next], rows, next },
  };
  expect(glossReply(reply, GLOSSARY)).toEqual({
    text: `${WORDS}\nStalled. ${glossed}\n${glossed}`,
    data: { items: [{ label: WORDS, note: `Stalled. ${glossed}` }], notices: [glossed], rows, next: glossed },
  });
});

test("what a message quotes is not glossed", () => {
  const message = `The column "${WORDS}" is not sent.`;
  expect(glossMessage(message, GLOSSARY)).toBe(message);
});
