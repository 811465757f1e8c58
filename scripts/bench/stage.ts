import { fork } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { createSandbox, type Env, type Sandbox } from "@longhaul/testing";
import type { Questions, Starters } from "./fake-process.ts";

export const APPS = ["mcp-sora", "mcp-hailuo", "mcp-imagen-batch", "mcp-gemini-batch", "mcp-jobs"] as const;

/** The longest that one call waits. */
export const WAIT_SECONDS = 45;

export interface RemoteFake {
  env: Env;
  /** One question at a time. */
  ask<Name extends keyof Questions>(
    question: Name,
    ...args: Parameters<Questions[Name]>
  ): Promise<ReturnType<Questions[Name]>>;
  close(): Promise<void>;
}

/** Runs `work` where no address leads to a real provider, and nobody is asked to consent to a price. */
export async function inSandbox<Result>(
  settings: Env,
  work: (sandbox: Sandbox) => Promise<Result>,
): Promise<Result> {
  const sandbox = await createSandbox({ LONGHAUL_CONFIRM_USD: "1000000", PATH: undefined, ...settings });
  return work(sandbox).finally(sandbox.close);
}

export async function remoteFake<Name extends keyof Starters>(
  name: Name,
  options: Parameters<Starters[Name]>[0] = {},
): Promise<RemoteFake> {
  const child = fork(fileURLToPath(new URL("fake-process.ts", import.meta.url)), {
    serialization: "advanced",
  });
  const exited = once(child, "exit");
  const exchange = async <Answer>(message: unknown[]): Promise<Answer> => {
    child.send(message);
    const died = exited.then(([code]) => Promise.reject(new Error(`The ${name} fake exited with ${code}`)));
    return (await Promise.race([once(child, "message"), died]))[0];
  };
  return {
    env: await exchange([name, options]),
    ask: (question, ...args) => exchange([question, ...args]),
    close: async () => {
      if (child.connected) child.disconnect();
      await exited;
    },
  };
}

export async function hashOfFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}
