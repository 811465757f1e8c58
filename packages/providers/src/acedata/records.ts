import type { Status } from "@longhaul/contracts";
import { z } from "zod";
import { statusOfV2, type V2Settings, v2Task } from "../minimax/v2-task.ts";
import { lenient } from "../tolerance.ts";
import { describeError, errorField, statusOf, type VideoLink } from "../video/tasks.ts";

const text = lenient(z.string());

/** Hailuo's examples say `state`, and its schema `status`. */
const video = z.object({ video_url: text, state: text, status: text });

/** Only these fields are kept, so the account's identifiers never reach the ledger. */
const record = z.lazy(() =>
  z.object({
    id: z.string(),
    created_at: lenient(z.number()),
    finished_at: lenient(z.union([z.number(), z.string()])),
    request: lenient(z.record(z.string(), z.unknown())),
    response: lenient(
      z.object({
        success: lenient(z.boolean()),
        error: errorField,
        data: lenient(z.array(video)),
        task: lenient(v2Task),
      }),
    ),
  }),
);

export interface Task extends Pick<z.output<typeof record>, "id" | "created_at" | "request">, V2Settings {
  status: Status<VideoLink>;
}

function statusOfRecord({ response, finished_at }: z.output<typeof record>): Status<VideoLink> {
  const { success, error, data, task } = response ?? {};
  if (task) return statusOfV2(task);
  const reason = describeError(error);
  // An error without a code, on a task that has not finished, is temporary.
  const gaveUp = success === false && (error?.code || finished_at);
  const { video_url: url, state, status } = data?.[0] ?? {};
  // `success` is about the request. The video has a state of its own.
  const word = gaveUp ? "failed" : (state ?? status ?? (success ? "succeeded" : undefined));
  return statusOf(word, { result: url ? { url } : undefined, reason });
}

const fromV2 = v2Task.transform((task): Task => ({ ...task, request: undefined, status: statusOfV2(task) }));

/** The MiniMax route has answered with AceDataCloud's records and with MiniMax's own tasks. */
const task = z.union([
  z.object({ task: fromV2 }).transform((wrapped) => wrapped.task),
  z
    .looseObject({ response: z.undefined().optional() })
    .pipe(fromV2 as z.ZodType<Task, Record<string, unknown>>),
  record.transform((each): Task => ({ ...each, status: statusOfRecord(each) })),
]);

export const taskList = z
  .object({ items: z.array(lenient(task)) })
  .transform(({ items }) => items.filter((item) => item !== undefined));
