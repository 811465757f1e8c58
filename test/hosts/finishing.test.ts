import { readFile } from "node:fs/promises";
import { answerFor } from "@longhaul/fakes/gemini";
import { expect } from "vitest";
import { flow, hashesOfCharges, hashesOfFiles } from "./machine.ts";

const numbered = (count) => Array.from({ length: count }, (_, index) => `kite ${index + 1}`);

/** Ends the host and waits for its servers to go too, so that none of them can be what finishes the work. */
async function leave(chat, { processes }) {
  await chat.end();
  await expect
    .poll(() => processes().filter((command) => !command.endsWith("background-runner")))
    .toEqual([]);
}

flow("50 images of 6 seconds each are all saved after the host has ended", async (machine) => {
  const { gemini, open, saved, processes } = machine;
  gemini.options.renderMs = 6_000;
  const chat = await open();
  await chat.call("start_image_batch", { prompts: numbered(50) });
  // The fake charges when a request arrives, so the difference is in flight.
  await expect.poll(async () => gemini.charges.length - (await saved(".png")).length).toBeGreaterThan(1);

  await leave(chat, machine);
  expect(gemini.charges.length).toBeLessThan(50);

  await expect.poll(processes).toEqual([]);
  const images = await saved(".png");
  expect({ charges: gemini.charges.length, files: images.length }).toEqual({ charges: 50, files: 50 });
  expect(await hashesOfFiles(images)).toEqual(hashesOfCharges(gemini));
});

flow(
  "a video is saved after the host has ended, and the runner leaves in its own time",
  async (machine) => {
    const { minimax, open, saved, processes } = machine;
    minimax.tasks.renderMs = Infinity;
    const chat = await open();
    await chat.call("hailuo_generate_video", { prompt: "a kite" });
    await expect.poll(() => minimax.charges).toHaveLength(1);

    await leave(chat, machine);
    expect(await saved(".mp4")).toEqual([]);
    minimax.tasks.finish();

    await expect.poll(processes).toEqual([]);
    expect(minimax.charges).toHaveLength(1);
    expect(await hashesOfFiles(await saved(".mp4"))).toEqual(hashesOfCharges(minimax));
  },
  { LONGHAUL_LINGER_MS: undefined },
);

flow("a sheet is answered after the host has ended", async (machine) => {
  const { sandbox, gemini, open, saved, processes } = machine;
  gemini.options.batchMs = Infinity;
  const prompts = numbered(50);
  const inputFile = await sandbox.write("kites.csv", ["prompt", ...prompts].join("\n"));
  const chat = await open();
  await chat.call("batch_process", { inputFile });
  await expect.poll(() => gemini.batches).toHaveLength(1);

  await leave(chat, machine);
  expect(await saved(".csv")).toEqual([]);
  gemini.batches[0].end();

  await expect.poll(processes).toEqual([]);
  expect(gemini.charges).toMatchObject([{ rows: 50 }]);
  const sheets = await saved(".csv");
  expect(sheets).toHaveLength(1);
  const [, ...rows] = (await readFile(sheets[0], "utf8")).trimEnd().split(/\r?\n/);
  expect(rows).toEqual(prompts.map((prompt) => expect.stringContaining(answerFor(prompt))));
});
