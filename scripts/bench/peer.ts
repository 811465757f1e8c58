import { rmSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Env, Sandbox } from "@longhaul/testing";
import { execa } from "execa";

export const PEER = "minimax-mcp-js";
const VERSION = "0.0.18";

let installing: Promise<string> | undefined;

/** Installs MiniMax's own server from npm, without running its install scripts, and gives its script. */
export function peerScript(): Promise<string> {
  installing ??= install();
  return installing;
}

/** It reads its key and host under the same names as we do, so the sandbox points it at the fake. */
export function peerSettings({ output }: Sandbox): Env {
  return { MINIMAX_RESOURCE_MODE: "local", MINIMAX_MCP_BASE_PATH: output };
}

async function install(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "longhaul-peer-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const flags = ["--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"];
  await execa("npm", ["install", ...flags, "--prefix", folder, `${PEER}@${VERSION}`], { cwd: folder });
  return join(folder, "node_modules", PEER, "build", "index.js");
}
