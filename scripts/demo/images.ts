import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startGemini } from "@longhaul/fakes/gemini";
import { plural } from "@longhaul/formatters";
import { isRunning } from "@longhaul/testing";
import { callAndKillHost } from "./host.ts";
import { interrupted } from "./interruption.ts";
import { type Act, alarm, announce, conclude, heading, say } from "./stage.ts";

/** Even a single prompt then leaves a picture to arrive after the first. */
const STYLES = ["as a photograph", "in watercolour"];
const ARRIVALS_MS = 4_000;
const LOOK_EVERY_MS = 100;

export const images: Act = async (sandbox, material) => {
  heading("mcp-imagen-batch: the host is killed, and the pictures arrive anyway");
  const fake = await sandbox.use(startGemini({ imageScale: 0.5 }));
  const prompts = material.prompts.flatMap((prompt) => STYLES.map((style) => `${prompt}, ${style}`));
  // The provider answers the first request, and each of the others only when the demo lets it.
  const replies = prompts.slice(1).map(() => fake.inject("submit", { kind: "hold" }, { skip: 1 }));

  say(
    `A host, the program that an agent runs in, orders ${prompts.length} pictures and gets the first at once.`,
  );
  if (material.image) say(`Each has ${material.image} as its reference.`);
  const tool = "start_image_batch";
  announce(tool);
  const host = await callAndKillHost<{ first_image_path: string }>(sandbox, {
    app: "mcp-imagen-batch",
    tool,
    args: { prompts, reference_images: material.image && [material.image] },
  });

  const folder = dirname(host.data.first_image_path);
  const shown = new Set<string>();
  const showArrivals = async (): Promise<void> => {
    for (const path of await sandbox.files(folder)) {
      if (!path.endsWith(".png") || shown.has(path)) continue;
      shown.add(path);
      say(`${shown.size} of ${prompts.length}  ${path}`);
    }
  };
  await showArrivals();
  alarm(
    `✗ The host (process ${host.pid}) and its server are killed, with ${shown.size} of ${prompts.length} pictures on disk.`,
  );

  const [runner] = sandbox.runners();
  if (!runner) throw new Error("No background runner was started.");
  say(`No host is open. Longhaul's background runner (process ${runner.pid}) carries on:`);
  const killedAt = performance.now();
  while (await isRunning(runner.pid)) {
    const due = Math.floor((replies.length * (performance.now() - killedAt)) / ARRIVALS_MS);
    for (const reply of replies.slice(0, due)) reply.clear();
    await sleep(LOOK_EVERY_MS, undefined, { signal: interrupted });
    await showArrivals();
  }
  interrupted.throwIfAborted();
  if (shown.size < prompts.length) throw new Error(`The runner left after ${plural(shown.size, "picture")}.`);

  say(`${join(folder, "index.html")} shows them all.`);
  say("With no work left, the runner has left by itself.");
  conclude(`✓ ${plural(shown.size, "image")} saved, ${plural(fake.charges.length, "charge")}.`);
};
