import { readFileSync } from "node:fs";
import { sha256 } from "@longhaul/fakes";
import { startFal } from "@longhaul/fakes/fal";
import { startReplicate } from "@longhaul/fakes/replicate";
import { type Sats4AiOptions, startSats4Ai } from "@longhaul/fakes/sats4ai";
import type { JobResult, JobsResult, JobView } from "@longhaul/formatters";
import type { Env, TestServer } from "@longhaul/testing";
import { type StartOptions, testSandbox } from "@longhaul/testing/suite";

export const APP = "mcp-jobs";
export const VIDEO = { prompt: "A kite over the dunes", duration: 5 };
export const CALL = { phoneNumber: "+14155550123", task: "Book a table for two" };

export type Started = JobResult & { job: JobView };
export type Sats = Started & { requestId: string; paymentId: string; invoice: string } & Record<
    string,
    unknown
  >;

export async function withSats4Ai(
  options: Sats4AiOptions = {},
  serverOptions?: StartOptions,
  settings?: Env,
) {
  const sandbox = await testSandbox(settings);
  const fake = await sandbox.use(startSats4Ai(options));
  return { sandbox, fake, server: await sandbox.start(APP, serverOptions) };
}

export const HUBS = [
  {
    provider: "fal",
    start: startFal,
    images: "demo/sketch/fast",
    count: "num_images",
    video: "demo/motion/v2/image-to-video",
    frame: "image_url",
    undocumented: "workflows/demo/poster",
  },
  {
    provider: "replicate",
    start: startReplicate,
    images: "demo/sketch",
    count: "num_outputs",
    video: "demo/motion",
    frame: "image",
    undocumented: "demo/poster",
  },
] as const;

export async function withFake<Fake extends { env: Env; close(): Promise<void> }>(
  starting: Promise<Fake>,
  settings?: Env,
) {
  const sandbox = await testSandbox(settings);
  const fake = await sandbox.use(starting);
  return { sandbox, fake, server: await sandbox.start(APP) };
}

export function withHub({ start }: (typeof HUBS)[number], renderMs = 0, settings?: Env) {
  return withFake<Awaited<ReturnType<typeof start>>>(start({ renderMs }), settings);
}

export async function statusOf(server: TestServer, id: string, waitSeconds = 0) {
  const { items } = await server.ok<JobsResult>("check_jobs", { ids: [id], waitSeconds });
  return items[0] as JobView;
}

export function hashesOf(paths: readonly string[]) {
  return paths.map((path) => sha256({ type: "", bytes: () => readFileSync(path) }));
}
