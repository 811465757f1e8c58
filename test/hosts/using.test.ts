import { readFile } from "node:fs/promises";
import { answerFor } from "@longhaul/fakes/gemini";
import { expect } from "vitest";
import { APPS, flow, hashesOfCharges, hashesOfFiles } from "./machine.ts";

const idIn = (reply) => /lh_\w+/.exec(reply)?.[0];

async function allToolsArrive({ sandbox, open }) {
  const chat = await open();
  await chat.end();

  for (const app of APPS) {
    const server = await sandbox.start(app, { env: { NODE_OPTIONS: undefined } });
    const { tools } = await server.client.listTools();
    expect(chat.toolsOf(app).sort()).toEqual(tools.map(({ name }) => name).sort());
  }
}

flow("every tool of the five servers arrives from the printed configuration", allToolsArrive);

// As they may through npx. Claude Code and Codex then ask the model first, and add the tools later.
flow("every tool arrives from servers that are slow to start", allToolsArrive, {
  NODE_OPTIONS: '--import "data:text/javascript,await new Promise((go) => setTimeout(go, 5000))"',
});

flow("a job on each server goes from the model's call to its file", async (machine) => {
  const { sandbox, minimax, gateway, sats4ai, gemini, open, saved } = machine;
  const chat = await open();

  const known = new Set();
  /** The one new file of this kind, whose path the model must have been shown. */
  async function newFile(extension, reply) {
    const paths = (await saved(extension)).filter((path) => !known.has(path));
    expect(paths, reply).toHaveLength(1);
    expect(reply).toContain(paths[0]);
    known.add(paths[0]);
    return paths[0];
  }

  for (const [fake, app] of [
    [minimax, "hailuo"],
    [gateway, "sora"],
  ]) {
    const task_id = idIn(await chat.call(`${app}_generate_video`, { prompt: "a kite" }));
    const video = await newFile(".mp4", await chat.call(`${app}_get_task`, { task_id, wait_seconds: 45 }));
    expect(await hashesOfFiles([video])).toEqual(hashesOfCharges(fake));
  }

  const requestId = idIn(await chat.call("generate_video", { prompt: "a kite", duration: 5 }));
  const paidInSats = await newFile(".mp4", await chat.call("await_result", { requestId }));
  expect(await hashesOfFiles([paidInSats])).toEqual(hashesOfCharges(sats4ai));

  const image = await newFile(".png", await chat.call("generate_image", { prompt: "a kite" }));
  expect(await hashesOfFiles([image])).toEqual(hashesOfCharges(gemini));

  const inputFile = await sandbox.write("reviews.csv", "review\nGood\n");
  const batchName = idIn(await chat.call("batch_process", { inputFile, prompt: "{{review}}" }));
  const sheet = await newFile(".csv", await chat.call("batch_get_status", { batchName, autoPoll: true }));
  expect(await readFile(sheet, "utf8")).toContain(answerFor("Good"));

  // Its key arrives only if the configuration that mcp-jobs printed asks for it.
  const run = { model: "gemini-3.5-flash-lite", input: { prompt: "Name a kite" }, waitSeconds: 45 };
  const answer = await newFile(".txt", await chat.call("submit_job", run));
  expect(await readFile(answer, "utf8")).toContain(answerFor("Name a kite"));
  await chat.end();
});

flow(
  "Gemini CLI's added argument and blank options are ignored, and a misspelt one is refused",
  async (machine) => {
    const { minimax, open, saved } = machine;
    const chat = await open();
    const kite = { prompt: "a kite", wait_for_previous: true, model: "", output_dir: "", wait_seconds: 45 };

    expect(await chat.call("hailuo_generate_video", { ...kite, duraton: 10 })).toMatch(
      /no argument duraton|must NOT have additional properties/,
    );
    expect(minimax.charges).toEqual([]);

    const reply = await chat.call("hailuo_generate_video", kite);
    expect(minimax.charges, reply).toHaveLength(1);
    expect(reply).toContain((await saved(".mp4"))[0]);
    await chat.end();
  },
);
