import { randomUUID } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Sandbox } from "@longhaul/testing";
import { execa } from "execa";
import { type Host, PROJECT, type Setup, type Variables } from "./host.ts";
import { HOST_PATH, programOf } from "./install.ts";
import { startModel, type ToolUse, type Turn } from "./model.ts";

const START_SECONDS = 30;

/** A running host, in which the test plays the model. */
export interface Conversation {
  /** The tools of a server that the host offers the model, by the server's own names. */
  toolsOf(server: string): string[];
  /** Calls one of our tools by its own name, and gives what the host shows the model of the result. */
  call(tool: string, args?: ToolUse["args"]): Promise<string>;
  /** Says the last word, upon which the host ends its servers in its own way and exits. */
  end(): Promise<void>;
}

/** Returns once every server's tools have arrived. `shell` holds what the user has exported. */
export async function startHost(
  host: Host,
  sandbox: Sandbox,
  setup: Omit<Setup, "modelUrl">,
  shell: Variables = {},
): Promise<Conversation> {
  const model = await startModel(host.api);
  const { files, args, env } = host.launch({ ...setup, modelUrl: model.url });
  const [cwd, TMPDIR] = [join(sandbox.root, PROJECT), join(sandbox.root, "tmp")];
  for (const folder of [cwd, TMPDIR]) await mkdir(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) await sandbox.write(name, content);

  const exited = execa(programOf(host), args, {
    cwd,
    extendEnv: false,
    env: { PATH: HOST_PATH, HOME: sandbox.root, TMPDIR, ...shell, ...env },
    stdin: "ignore",
  }).finally(model.close);
  const leftEarly = exited.then(({ stdout, stderr }): never => {
    throw new Error(`${host.client} left in the middle of the conversation:\n${stdout}\n${stderr}`);
  });
  const nextTurn = (): Promise<Turn> => Promise.race([model.nextTurn(), leftEarly]);

  let turn = await nextTurn();

  async function ask(use: ToolUse): Promise<string> {
    const call = { ...use, id: `call_${randomUUID().slice(0, 8)}` };
    turn.answer(call);
    turn = await nextTurn();
    const result = turn.resultOf(call);
    if (result === undefined) throw new Error(`${host.client} gave the model no result of ${call.name}`);
    return result;
  }

  const missing = (): string[] =>
    setup.servers.map(({ name }) => name).filter((server) => toolsOf(server, turn).size === 0);
  for (let waited = 0; missing().length > 0; waited++) {
    if (!host.idle || waited === START_SECONDS)
      throw new Error(`${host.client} offers no tool of ${missing().join(", ")}`);
    await sleep(1_000);
    await ask(host.idle);
  }

  return {
    toolsOf: (server) => [...toolsOf(server, turn).keys()],
    call: async (tool, args = {}) => {
      const name = setup.servers.map(({ name }) => toolsOf(name, turn).get(tool)).find(Boolean);
      if (!name) throw new Error(`${host.client} offers no ${tool}`);
      if (host.load && !turn.tools.includes(name)) await ask(host.load(name));
      return ask({ name, args });
    },
    end: async () => {
      turn.answer("Done");
      await exited;
    },
  };
}

/** Maps a server's name for each of its tools to the host's, which has a prefix. */
function toolsOf(server: string, { tools, deferred }: Turn): Map<string, string> {
  const prefix = new RegExp(`^mcp_+${server.replaceAll("-", "[-_]")}[_.]+`);
  const names = [...tools, ...deferred].filter((name) => prefix.test(name));
  return new Map(names.map((name) => [name.replace(prefix, ""), name]));
}
