import { startMinimax } from "@longhaul/fakes/minimax";
import { testSandbox } from "@longhaul/testing/suite";

/** mcp-core has no server of its own, so its tests go through one of the apps. */
export const APP = "mcp-hailuo";

export const EVERY_WAY = ["stdio", "http"].flatMap((transport) =>
  ["legacy", "modern"].map((era) => ({ transport, era })),
);

export async function setUp({ renderMs = 0, settings = {}, ...options } = {}) {
  const sandbox = await testSandbox(settings);
  const fake = await sandbox.use(startMinimax({ renderMs }));
  return { sandbox, fake, server: await sandbox.start(APP, options) };
}
