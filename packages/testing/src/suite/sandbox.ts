import { mkdir } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { startInProcess } from "../in-process.ts";
import type { Env } from "../process.ts";
import { createSandbox, type Sandbox } from "../sandbox.ts";
import type { ServerOptions, TestServer } from "../server.ts";

const SHORT_WAITS: Env = { LONGHAUL_POLL_MS: "20", LONGHAUL_BACKOFF_MS: "20" };

export interface StartOptions extends ServerOptions {
  /** Spawns the built app, which starts a background runner. A script's path, `args` and `cwd` imply it. */
  built?: boolean;
}

/** For a server that the test will kill. Its leases are short, so that its successor soon takes over its jobs. */
export const KILLABLE: StartOptions = { built: true, env: { LONGHAUL_LEASE_MS: "3000" } };

/** A sandbox whose servers run from source inside the test's process, unless they are asked for `built`. */
export interface TestSandbox extends Omit<Sandbox, "start"> {
  start(app: string, options?: StartOptions): Promise<TestServer>;
}

/** For `beforeAll`: the caller closes it. */
export async function sharedSandbox(settings: Env = {}): Promise<TestSandbox> {
  const sandbox = await createSandbox({ ...SHORT_WAITS, ...settings });
  const inProcess: TestServer[] = [];
  return {
    ...sandbox,
    start: async (app, options = {}) => {
      if (options.built || options.args || options.cwd || isAbsolute(app)) return sandbox.start(app, options);
      // A server expands `~` from its process's environment.
      for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, sandbox.root);
      const server = await startInProcess(app, { ...options, env: { ...sandbox.env, ...options.env } });
      inProcess.push(server);
      // It leaves while the fakes close, since that ends any paid request that it is still waiting for.
      await sandbox.use({ env: {}, close: async () => void (await server.leave()) });
      return server;
    },
    crash: async () => {
      await Promise.all(inProcess.map((server) => server.kill()));
      await sandbox.crash();
    },
    close: () => sandbox.close().finally(vi.unstubAllEnvs),
  };
}

/** A sandbox that is closed when the current test ends. */
export async function testSandbox(settings?: Env): Promise<TestSandbox> {
  const sandbox = await sharedSandbox(settings);
  onTestFinished(() => sandbox.close());
  return sandbox;
}

/** For a test about real processes: every server is built, and backs off as it does for a user. */
export async function builtSandbox(settings?: Env): Promise<Sandbox> {
  const sandbox = await createSandbox(settings);
  onTestFinished(() => sandbox.close());
  return sandbox;
}

/**
 * Starts a built server with no variable but PATH, in a folder with spaces. Without HOME, Node asks the system for the
 * user's home folder, so that one answer is replaced by the sandbox, which has no work to send anywhere.
 */
export async function withPathAlone({ root, env }: TestSandbox): Promise<StartOptions> {
  const cwd = join(root, "my projects");
  await mkdir(cwd);
  const preload = `import os from "node:os"; import { syncBuiltinESMExports } from "node:module";
    os.homedir = () => ${JSON.stringify(root)}; syncBuiltinESMExports();`;
  return {
    cwd,
    env: { ...Object.fromEntries(Object.keys(env).map((name) => [name, undefined])), PATH: env.PATH },
    nodeArgs: ["--import", `data:text/javascript,${encodeURIComponent(preload)}`],
  };
}
