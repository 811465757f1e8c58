// The kinds of work that two versions hand to each other.
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { sha256 } from "@longhaul/fakes";
import { answerFor, imageFor, startGemini } from "@longhaul/fakes/gemini";
import { startMinimax } from "@longhaul/fakes/minimax";
import { expect } from "vitest";

const promptsOf = (theme) => [1, 2, 3, 4].map((number) => `${theme} ${number}`);

async function hashOf(path) {
  const bytes = await readFile(path);
  return sha256({ type: "", bytes: () => bytes });
}

const SMALL = { imageScale: 0.1 };
const GEMINI = { startFake: (options) => startGemini({ ...SMALL, ...options }) };
const GEMINI_BATCH = {
  ...GEMINI,
  charges: 1,
  held: { batchMs: Infinity },
  finish: (fake) => fake.batches[0].end(),
};

const IMAGES = {
  app: "mcp-imagen-batch",
  tool: "start_image_batch",
  status: (id) => ["get_batch_status", { session_id: id }],
  async expectFiles({ manifest_path: path }, theme) {
    const { images } = JSON.parse(await readFile(path, "utf8"));
    const saved = await Promise.all(images.map(({ file }) => hashOf(join(dirname(path), file))));
    expect(saved).toEqual(promptsOf(theme).map((prompt) => sha256(imageFor(prompt, {}, SMALL))));
  },
};

/**
 * `charges` is what one call costs, and `sentEarly` how many of those go out before the rest is left unsent.
 * Work that runs at the provider has `held`, the fake's options that keep it running, and `finish`.
 */
export const KINDS = [
  {
    name: "a video",
    app: "mcp-hailuo",
    tool: "hailuo_generate_video",
    startFake: startMinimax,
    charges: 1,
    held: { renderMs: Infinity },
    finish: (fake) => fake.tasks.finish(),
    argumentsFor: (theme) => ({ prompt: theme }),
    status: (id) => ["hailuo_get_task", { task_id: id }],
    async expectFiles({ job }, theme, fake) {
      const { results } = fake.charges.find(({ prompt }) => prompt === theme);
      expect(await Promise.all(job.files.map(hashOf))).toEqual(results.map(sha256));
    },
  },
  {
    name: "an image batch",
    ...IMAGES,
    ...GEMINI,
    charges: 4,
    sentEarly: 2,
    argumentsFor: (theme) => ({ prompts: promptsOf(theme) }),
  },
  {
    name: "an economy batch",
    ...IMAGES,
    ...GEMINI_BATCH,
    argumentsFor: (theme) => ({ prompts: promptsOf(theme), economy: true }),
  },
  {
    name: "a sheet",
    app: "mcp-gemini-batch",
    tool: "batch_process",
    ...GEMINI_BATCH,
    argumentsFor: async (theme, sandbox) => ({
      inputFile: await sandbox.write(`${theme}.csv`, ["prompt", ...promptsOf(theme)].join("\n")),
    }),
    status: (id) => ["batch_get_status", { batchName: id }],
    async expectFiles({ outputFile }, theme) {
      const rows = (await readFile(outputFile, "utf8")).trim().split(/\r?\n/).slice(1);
      expect(rows).toEqual(promptsOf(theme).map((prompt) => `${prompt},${answerFor(prompt)},`));
    },
  },
];
