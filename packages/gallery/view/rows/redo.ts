// Prices and buys a redo through the server's own retry tool.

import type { Card, Row, Step, ToolCall } from "../../src/index.js";
import { callTool } from "../host.ts";

/** Real costs differ a little from estimates, and a ceiling without room would hold the last of the work. */
const HEADROOM = 1.2;

export type RedoCall = NonNullable<Card["redo"]>;

/** Every step, those without a result, or one step by its place. What follows from a step is redone with it. */
export type Scope = "all" | "missing" | number;

export interface Offer {
  /** The call that buys exactly what was priced. */
  call: ToolCall;
  requests: number;
  /** Absent where the price is unknown. */
  usd?: number;
  ceiling?: number;
  /** The server would refuse it, as over a cap. The notices say why. */
  isRefused: boolean;
  notices: string[];
}

interface DryRun {
  quote?: { units: number; cost?: { usd?: number; basis: string }; refused?: boolean };
  repeated?: boolean;
  next_take?: number;
  notices?: string[];
}

/** The marked rows as the retry tool names them. A join has a negative index, and goes by its name alone. */
export function namesOf(marked: readonly Row[], scope: Scope, steps: readonly Step[]): string[] {
  return marked.flatMap(({ index, name = "", cells }) => {
    if (scope === "all" || index < 0) return name;
    const isMeant = (at: number): boolean =>
      scope === "missing" ? cells[at]?.state !== "succeeded" : at === scope;
    return steps.flatMap((step, at) => (cells[at] && isMeant(at) ? `${name}:${step.name}` : []));
  });
}

/** Buys nothing. Without `rows` it prices all that has no result. Throws the tool's reason if there is nothing to buy. */
export async function offerFor(
  { name, arguments: id, names }: RedoCall,
  rows: string[] | undefined,
  includeUnknown: boolean,
): Promise<Offer> {
  const args: Record<string, unknown> = { ...id, rows, [names.unknown]: includeUnknown || undefined };
  const dryRun = async (): Promise<DryRun> =>
    (await callTool<DryRun>({ name, arguments: { ...args, [names.dryRun]: true } })).data;

  let answer = await dryRun();
  // The same rows again within a day are a repeat, unless the take is raised.
  if (answer.repeated) {
    args.take = answer.next_take;
    answer = await dryRun();
  }
  const { quote } = answer;
  if (!quote) throw new Error(answer.notices?.slice(0, 2).join(" ") ?? "There is nothing to redo.");

  const { usd, basis } = quote.cost ?? {};
  const price = basis === "unknown" || basis === "limit" ? undefined : usd;
  const ceiling = price ? Math.ceil(100 * HEADROOM * price) / 100 : price;
  args[names.ceiling] = ceiling;
  // Above the consent threshold, all that it lacked may be a ceiling.
  if (ceiling !== undefined && quote.refused) answer = await dryRun();
  return {
    call: { name, arguments: args },
    requests: quote.units,
    usd: price,
    ceiling,
    isRefused: answer.quote?.refused === true,
    notices: answer.notices ?? [],
  };
}
