// OpenAI's description of a batch, and of each line of its results.

import type { Call, JobUpdate, Status } from "@longhaul/contracts";
import { z } from "zod";
import { parseJson } from "../json.ts";
import { ANSWERS_KEPT, endedEarly, endedUnbilled } from "../text/batch-adapter.ts";
import type { RowOutcome } from "../text/batch-results.ts";
import { lenient } from "../tolerance.ts";

const problem = z.lazy(() => z.object({ code: lenient(z.string()), message: lenient(z.string()) }));

export const batch = z.lazy(() =>
  z.object({
    id: z.string().min(1),
    status: z.string(),
    input_file_id: lenient(z.string()),
    output_file_id: lenient(z.string()),
    error_file_id: lenient(z.string()),
    created_at: lenient(z.number()),
    request_counts: lenient(z.object({ completed: z.number(), failed: z.number() })),
    errors: lenient(z.object({ data: z.array(problem) })),
    metadata: lenient(z.record(z.string(), z.unknown())),
  }),
);

export const batchResult = z.lazy(() =>
  z.object({ files: z.array(z.string()), upload: z.string().optional() }),
);

export type Batch = z.output<typeof batch>;
/** The output and error files, and our upload, which is deleted once they are saved. */
export type BatchResult = z.output<typeof batchResult>;

export function updateOf({ request_counts: counts, created_at: seconds }: Batch): JobUpdate {
  return {
    tally: counts && { succeeded: counts.completed, failed: counts.failed },
    startedAt: seconds && seconds * 1_000,
  };
}

export function statusOf(batch: Batch, call: Call): Status<BatchResult> {
  const { status: state, output_file_id: output, error_file_id: errors } = batch;
  const update = updateOf(batch);
  const result = { files: [output, errors].flatMap((id) => id || []), upload: batch.input_file_id };
  if (state !== "completed" && state !== "failed" && state !== "cancelled" && state !== "expired")
    return { state: "running", ...update };
  // Answers were paid for, so a batch that counts some is watched until it names their file.
  if (!output && update.tally?.succeeded)
    return { state: "running", noResult: "OpenAI counts answers in the batch, but names no file of them." };
  if (state === "completed") return { state: "done", result, ...update };
  const reason = [endedEarly(state, call), ...whyFailed(batch)].join(" ");
  return output
    ? { state: "done", result, ...update, notices: [`${reason} ${ANSWERS_KEPT}`] }
    : endedUnbilled(state, reason, update);
}

function whyFailed({ errors }: Batch): string[] {
  const [first] = errors?.data ?? [];
  if (!first) return [];
  const advice =
    "The account's queue for this model is full: retry once its other batches have ended, or send fewer rows.";
  return [describe(first), ...(first.code === "token_limit_exceeded" ? [advice] : [])];
}

function describe({ code, message = "OpenAI gave no reason." }: z.output<typeof problem> = {}): string {
  return code ? `${message} [${code}]` : message;
}

const resultLine = z.lazy(() =>
  z.object({
    custom_id: z.string(),
    response: z.object({ status_code: z.number(), body: z.unknown() }).nullish(),
    error: problem.nullish(),
  }),
);

const errorBody = z.lazy(() => z.object({ error: problem }));

export function readResultLine(text: string): RowOutcome | undefined {
  const line = resultLine.safeParse(parseJson(text)).data;
  if (!line) return undefined;
  const { custom_id: id, response, error } = line;
  if (response && response.status_code < 300) return { id, reply: response.body };
  return { id, error: describe(error ?? errorBody.safeParse(response?.body).data?.error) };
}
