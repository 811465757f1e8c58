import { isSnapshot, type Job, type JobReport, type Snapshot } from "@longhaul/contracts";
import { z } from "zod";
import type { Shard } from "./plan.ts";

const snapshot = z.custom<Snapshot>(isSnapshot);
const shardSchema = z.object({
  requests: snapshot,
  keys: snapshot.optional(),
  rows: z.number(),
  tokens: z.object({ input: z.number(), output: z.number() }),
  span: z.number(),
});

const memberFacts = z.object({
  /** The member's own rows. */
  shard: shardSchema,
  /** Default: its position. */
  spanIndex: z.number().optional(),
  /** Of a member of the first round, all rows of its span. Default: its own. */
  whole: shardSchema.optional(),
  /** Of a member that buys nothing: for each row, which holder has it and at what place, as two 32-bit numbers. */
  places: snapshot.optional(),
});

export type MemberFacts = z.output<typeof memberFacts>;

/** A run of a sheet's rows that fits one batch. Every member holds some of one span's rows, in the sheet's order. */
export interface Span {
  index: number;
  whole: Shard;
  /** Oldest first. */
  members: JobReport[];
}

export function factsOf({ facts }: Job): MemberFacts {
  return memberFacts.parse(facts);
}

export function spansOf(members: readonly JobReport[]): Span[] {
  const spans = new Map<number, Span>();
  for (const member of members) {
    const { shard, whole = shard, spanIndex: index = member.job.position } = factsOf(member.job);
    const span = spans.get(index) ?? { index, whole, members: [] };
    span.members.push(member);
    spans.set(index, span);
  }
  return [...spans.values()].sort((a, b) => a.index - b.index);
}
