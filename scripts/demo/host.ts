import { fileURLToPath } from "node:url";
import type { Answer, Env, Sandbox } from "@longhaul/testing";
import { execaNode } from "execa";
import { interrupted } from "./interruption.ts";

const SCRIPT = fileURLToPath(new URL("host-process.ts", import.meta.url));

export interface HostOrder {
  app: string;
  tool: string;
  args: Record<string, unknown>;
  env: Env;
  cwd: string;
}

/** Makes one call from a host in a process of its own, and then kills that host together with its server. */
export async function callAndKillHost<Data>(
  { env, root }: Sandbox,
  call: Pick<HostOrder, "app" | "tool" | "args">,
): Promise<{ data: Data; pid: number | undefined }> {
  const order: HostOrder = { ...call, env, cwd: root };
  const host = execaNode(SCRIPT, { env, extendEnv: false, detached: true, reject: false, ipcInput: order });
  const kill = (): void => {
    try {
      process.kill(-Number(host.pid), "SIGKILL");
    } catch {
      // Windows has no process groups. There the server ends when its input closes.
      host.kill("SIGKILL");
    }
  };
  interrupted.addEventListener("abort", kill);
  const answer = (await host.getOneMessage().catch(() => undefined)) as Answer<Data> | undefined;
  interrupted.removeEventListener("abort", kill);
  kill();
  const { stderr } = await host;

  if (!answer || answer.isError) throw new Error(`${call.tool} failed: ${answer?.text ?? stderr}`);
  return { data: answer.data, pid: host.pid };
}
