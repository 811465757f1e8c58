import type { Connection } from "@longhaul/contracts";
import { z } from "zod";
import { verdictIn } from "../tolerance.ts";
import { callApi, count, send } from "./api.ts";

/** Inline results come twice in each reply, and nothing bounds them. */
const LARGEST_REPLY_BYTES = 256 * 2 ** 20;
const LIST_PAGE = 100;

const items = z.array(z.unknown());
const output = z.object({
  responsesFile: z.string().optional(),
  inlinedResponses: z
    .union([items, z.object({ inlinedResponses: items.default([]) }).transform((it) => it.inlinedResponses)])
    .optional(),
});

/** A batch as Gemini describes it, flattened. */
export const operation = z.lazy(() =>
  z
    .object({
      name: z.string().min(1),
      done: z.boolean().optional(),
      error: z.object({ code: count, message: z.string().optional() }).optional(),
      response: output.optional(),
      metadata: z
        .object({
          model: z.string().optional(),
          displayName: z.string().optional(),
          state: z.string().optional(),
          createTime: z.string().optional(),
          updateTime: z.string().optional(),
          endTime: z.string().optional(),
          batchStats: z
            .object({ requestCount: count, successfulRequestCount: count, failedRequestCount: count })
            .optional(),
          output: output.optional(),
        })
        .default({}),
    })
    .transform(({ name, done, error, response, metadata: { state, output, ...metadata } }) => ({
      ...metadata,
      ...response,
      ...output,
      name,
      error: error?.message,
      /** Without its prefix, which is `BATCH_STATE_` on the wire and `JOB_STATE_` in Google's samples. */
      state: state?.replace(/^(BATCH|JOB)_STATE_/, "") ?? impliedState(done, error?.code),
    })),
);

export type Operation = z.output<typeof operation>;

function impliedState(done: boolean | undefined, errorCode: number | undefined): string {
  if (!done) return "PENDING";
  if (errorCode === undefined) return "SUCCEEDED";
  return errorCode === 1 ? "CANCELLED" : "FAILED";
}

const operationList = z.object({
  operations: z.array(operation).default([]),
  nextPageToken: z.string().optional(),
});

export function batchUrl(name: string): string {
  return `/v1beta/batches/${encodeURIComponent(name.replace(/^batches\//, ""))}`;
}

export function getBatch(name: string, connection: Connection): Promise<Operation> {
  const isAnswer = verdictIn(operation, (batch) => batch.name === name && batch.state === "FAILED");
  return callApi(connection, { url: batchUrl(name), maxBytes: LARGEST_REPLY_BYTES, isAnswer }, operation);
}

/** Newest first. */
export function listBatches(
  { pageSize = LIST_PAGE, pageToken }: { pageSize?: number; pageToken?: string },
  connection: Connection,
): Promise<z.output<typeof operationList>> {
  return callApi(connection, { url: "/v1beta/batches", query: { pageSize, pageToken } }, operationList);
}

export async function deleteBatch(name: string, connection: Connection): Promise<void> {
  await send(connection, { method: "DELETE", url: batchUrl(name), safe: true });
}
