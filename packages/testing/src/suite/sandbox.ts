import { onTestFinished } from "vitest";
import { createSandbox, type Env, type Sandbox } from "../sandbox.ts";

/** A sandbox that is closed when the current test ends. */
export async function testSandbox(settings?: Env): Promise<Sandbox> {
  const sandbox = await createSandbox(settings);
  onTestFinished(() => sandbox.close());
  return sandbox;
}
