import type { JobResult, JobsResult, JobView } from "@longhaul/formatters";
import type { TestServer } from "@longhaul/testing";
import type { Check } from "./checks.ts";

const ENDED = new Set(["succeeded", "partial", "failed", "cancelled", "expired", "unknown"]);

/** Buys the job through its own server, as a client would. */
export async function order({ tool, args }: Check, server: TestServer): Promise<JobView> {
  const { data, text, isError } = await server.call<JobResult>(tool, args);
  if (isError || !data.job) throw new Error(text);
  if (data.job.state === "awaiting_payment") console.log(text);
  return data.job;
}

/** Follows a job through `desk`, which is mcp-jobs. Returns where its result is, and throws if it has none. */
export async function follow(ordered: JobView, desk: TestServer, deadline: number): Promise<string> {
  let job = ordered;
  while (!ENDED.has(job.state) && Date.now() < deadline) {
    const { items } = await desk.ok<JobsResult>("check_jobs", { ids: [job.id], waitSeconds: 15 });
    job = items[0] ?? job;
  }
  const file = job.files[0] ?? job.results_table;
  if (job.state === "succeeded" && file) return file;
  throw new Error([`${job.id} is ${job.state}.`, job.error, file && `See ${file}`].filter(Boolean).join(" "));
}
