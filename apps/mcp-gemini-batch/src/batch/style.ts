import type { Desk } from "@longhaul/job-engine";
import type { JobStyle } from "@longhaul/mcp-core";
import { batchName } from "./arguments.ts";
import { batchReply, batchResultSchema } from "./reply.ts";

/** Resolves Gemini's name for one shard to the id of the whole sheet's group. */
export async function wholeBatchId(name: string, desk: Desk): Promise<string> {
  const report = await desk.get(name).catch(() => undefined);
  return report?.job.groupId ?? name;
}

export const style: JobStyle = {
  id: { name: "batchName", schema: batchName },
  casing: "camel",
  output: batchResultSchema,
  resolve: wholeBatchId,
  present: (answer, action) => batchReply(answer, { cancelling: action === "cancel" }),
};
