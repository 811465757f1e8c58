import type { RowResult } from "@longhaul/contracts";
import { endsWait } from "@longhaul/contracts";
import type { Records } from "@longhaul/job-engine";
import type { ToolContext } from "@longhaul/mcp-core";
import { type Batch, batchOf } from "./batch.ts";

export interface Handover {
  batch: Batch;
  /** Absent if none was ready in time, or none is left. */
  image: RowResult | undefined;
  /** How many are still to be handed over, ready or not. */
  remaining: number;
}

export interface HandoverOptions {
  waitSeconds: number;
  /** Returns the first image again if it was already handed over, so that a repeated start skips nothing. */
  first?: boolean;
}

/**
 * Hands each saved image to exactly one call, in the order they were saved, across all processes. If the
 * caller has aborted by the time `answer` is ready, the image is put back for the next call.
 */
export async function handOver<Answer>(
  found: Batch,
  { waitSeconds, first }: HandoverOptions,
  { desk, signal }: ToolContext,
  answer: (handover: Handover) => Promise<Answer>,
): Promise<Answer> {
  const records = desk.records<number[]>("handed-images");
  let batch = found;
  let turn: Turn = { handed: [], others: 0 };
  let looks = 0;
  await desk.watch(waitSeconds, async () => {
    if (looks++ > 0) batch = batchOf(await desk.get(batch.id));
    turn = await takeTurn(batch, records, first);
    return turn.image !== undefined || endsWait(batch.report.job);
  });

  const { image, handed } = turn;
  let delivered = false;
  try {
    const remaining = batch.counts.pending + turn.others;
    const reply = await answer({ batch, image, remaining });
    delivered = !signal.aborted;
    return reply;
  } finally {
    if (!delivered && image && !handed.includes(image.number)) {
      await records.change(batch.id, (numbers = []) => numbers.filter((number) => number !== image.number));
    }
  }
}

interface Turn {
  image?: RowResult;
  /** The numbers of the images handed over before this turn. */
  handed: number[];
  /** How many more saved images are waiting. */
  others: number;
}

async function takeTurn(batch: Batch, records: Records<number[]>, first = false): Promise<Turn> {
  const saved = batch.images
    .filter(({ files }) => files[0])
    .sort((a, b) => (a.files[0]?.savedAt ?? 0) - (b.files[0]?.savedAt ?? 0));
  const turnAfter = (handed: number[] = []): Turn => {
    const out = new Set(handed);
    const waiting = saved.filter(({ number }) => !out.has(number));
    const again = first ? saved.find(({ number }) => number === handed[0]) : undefined;
    return {
      image: again ?? waiting[0],
      handed,
      others: again ? waiting.length : Math.max(0, waiting.length - 1),
    };
  };
  // Most checks find no image, so read first and avoid the write lock.
  const likely = turnAfter(await records.get(batch.id));
  if (!likely.image) return likely;
  const before = await records.change(batch.id, (numbers) => {
    const { image, handed } = turnAfter(numbers);
    return image ? [...new Set([...handed, image.number])] : handed;
  });
  return turnAfter(before);
}
