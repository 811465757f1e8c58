import type { JobResult, JobsResult, JobView } from "@longhaul/formatters";
import { type Env, startServer, type TestServer } from "@longhaul/testing";
import type { Check } from "./checks.ts";

const ENDED = new Set(["succeeded", "partial", "failed", "cancelled", "expired", "unknown"]);

export interface Outcome {
  passed: boolean;
  detail: string;
}

/** Buys the job through its own server, as a client would, and follows it through `desk`, which is mcp-jobs. */
export async function runCheck(check: Check, desk: TestServer, env: Env, deadline: number): Promise<Outcome> {
  const server = await startServer(check.app, { env });
  try {
    const { data, text, isError } = await server.call<JobResult>(check.tool, check.args);
    if (isError || !data.job) return { passed: false, detail: text };
    if (data.job.state === "awaiting_payment") console.log(text);

    let job: JobView = data.job;
    while (!ENDED.has(job.state) && Date.now() < deadline) {
      const { items } = await desk.ok<JobsResult>("check_jobs", { ids: [job.id], waitSeconds: 15 });
      job = items[0] ?? job;
    }
    const [file] = job.files;
    if (job.state === "succeeded" && file) return { passed: true, detail: file };
    return { passed: false, detail: `${job.id} is ${job.state}. ${job.error ?? ""}` };
  } finally {
    await server.leave();
  }
}
