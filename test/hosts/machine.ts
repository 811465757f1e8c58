import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { networkInterfaces } from "node:os";
import { sha256 } from "@longhaul/fakes";
import { startGemini } from "@longhaul/fakes/gemini";
import { startMinimax } from "@longhaul/fakes/minimax";
import { startSats4Ai } from "@longhaul/fakes/sats4ai";
import { startVideosGateway } from "@longhaul/fakes/videos-gateway";
import { builtSandbox } from "@longhaul/testing/suite";
import { describe, onTestFinished, test } from "vitest";
import { startHost } from "../../scripts/hosts/conversation.ts";
import { HOSTS } from "../../scripts/hosts/hosts.ts";
import { killProcessesOf, processesOf } from "../../scripts/hosts/processes.ts";

export const APPS = ["mcp-gemini-batch", "mcp-hailuo", "mcp-imagen-batch", "mcp-jobs", "mcp-sora"];

/** A user's machine with fake providers, on which the host can be opened with all five servers. */
async function machineWith(host, settings) {
  const sandbox = await builtSandbox({ LONGHAUL_LINGER_MS: "500", ...settings });
  onTestFinished(() => killProcessesOf(sandbox.root));
  return {
    host,
    sandbox,
    gemini: await sandbox.use(startGemini({ imageScale: 0.1 })),
    minimax: await sandbox.use(startMinimax()),
    gateway: await sandbox.use(startVideosGateway()),
    sats4ai: await sandbox.use(startSats4Ai({ autoPay: true })),
    open: async (shell = {}) => startHost(host, sandbox, await setupFor(host, sandbox), shell),
    processes: () => processesOf(sandbox.root).map(({ command }) => command),
    saved: async (extension) => (await sandbox.files()).filter((path) => path.endsWith(extension)),
  };
}

/** A variable that a printed configuration asks for is not added too, so it can only arrive as printed. */
async function setupFor(host, sandbox) {
  const printed = await Promise.all(
    APPS.map(async (app) => (await sandbox.run(app, ["config", host.client])).stdout),
  );
  const { PATH: _path, HOME: _home, USERPROFILE: _profile, ...variables } = sandbox.env;
  const [blanks, added] = [{}, {}];
  for (const [name, value] of Object.entries(variables)) {
    const isAsked = printed.some((text) => text.includes(`<${name}>`) || text.includes(`{${name}}`));
    if (value !== undefined) (isAsked ? blanks : added)[name] = value;
  }
  return { blanks, servers: APPS.map((name, index) => ({ name, printed: printed[index], added })) };
}

function reasonToSkip({ machineSettings }) {
  const addresses = Object.values(networkInterfaces()).flat();
  if (!process.env.LONGHAUL_TEST_ISOLATED || addresses.some(({ internal }) => !internal))
    return "It needs a network namespace of its own: run pnpm test:hosts";
  return existsSync(machineSettings)
    ? `This machine has settings of its own in ${machineSettings}`
    : undefined;
}

/** Runs a script in every host. `settings` are added to each server's variables; `undefined` takes one away. */
export function flow(title, script, settings = {}) {
  describe(title, () => {
    for (const host of HOSTS)
      test(`${host.client} ${host.version}`, async ({ skip }) => {
        const reason = reasonToSkip(host);
        if (reason) skip(reason);
        await script(await machineWith(host, settings));
      });
  });
}

/** The hashes of files, and of what a fake charged for, in one order so that they can be compared. */
export async function hashesOfFiles(paths) {
  const contents = await Promise.all(paths.map((path) => readFile(path)));
  return contents.map((bytes) => createHash("sha256").update(bytes).digest("hex")).sort();
}

export const hashesOfCharges = ({ charges }) => charges.map(({ results }) => sha256(results[0])).sort();
