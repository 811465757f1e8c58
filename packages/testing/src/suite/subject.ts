import type { TestSandbox } from "./sandbox.ts";

export interface ToolCall {
  tool: string;
  args: Record<string, unknown>;
}

/** What the shared suite needs to know of a server. */
export interface Subject {
  /** The command's name. */
  name: string;
  /** Default: the workspace's built app of that name. */
  script?: string;
  /** Points the sandbox at a fake on which `purchase` runs to its end by itself. */
  startFake(sandbox: TestSandbox): Promise<{ charges: readonly unknown[]; env: Record<string, string> }>;
  /** A call that buys exactly one thing, and would also run under `--demo`. */
  purchase(sandbox: TestSandbox): ToolCall | Promise<ToolCall>;
  /** A call that waits for that job to end. */
  wait(id: string): ToolCall;
}

export function appOf({ name, script }: Subject): string {
  return script ?? name;
}
