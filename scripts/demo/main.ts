// Runs the built servers through a real MCP client, against fakes. Arguments: prompts, an image, a sheet.
import { resolve } from "node:path";
import { createSandbox } from "@longhaul/testing";
import { desk } from "./desk.ts";
import { images } from "./images.ts";
import { readMaterial } from "./material.ts";
import { sheet } from "./sheet.ts";
import type { Act } from "./stage.ts";
import { videos } from "./videos.ts";

const ACTS: readonly Act[] = [videos, sheet, images, desk];

const sandbox = await createSandbox({
  LONGHAUL_OUTPUT_DIR: resolve(process.env.LONGHAUL_OUTPUT_DIR || "demo-output"),
  LONGHAUL_POLL_MS: "200",
  // Nothing here costs money, so no number of prompts or rows needs consent.
  LONGHAUL_CONFIRM_USD: "1000000",
});
try {
  const material = readMaterial(process.argv.slice(2));
  console.log(
    "Longhaul demo. The servers and the MCP client are real. Every provider is simulated: no key is used,",
  );
  console.log(
    "nothing is billed, and the results are stand-ins. With a key set, the same servers talk to the real ones.",
  );
  for (const act of ACTS) await act(sandbox, material);
} catch (error) {
  console.error(`\nThe demo stopped. ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
} finally {
  await sandbox.close();
}
