import { LonghaulError } from "@longhaul/contracts";
import { z } from "zod";
import type { Command, CommandInput } from "../server-definition.ts";

export const TEXT_FLAG = { type: "string" } as const;

/** The flags that `HISTORY` reads. */
export const HISTORY_FLAGS: Command["options"] = { project: TEXT_FLAG, since: TEXT_FLAG, until: TEXT_FLAG };

export const HISTORY_USAGE = "[--project <name>] [--since <date>] [--until <date>]";

export const OWNER_USAGE = "[--owner <name>]";

/** On a team's ledger, whose jobs a command is about. Without the flag, those that have no owner. */
export function ownerIn({ owner }: CommandInput["values"]): string | undefined {
  return typeof owner === "string" ? owner : undefined;
}

export function readFlags<Shape extends z.ZodRawShape>(
  shape: Shape,
  values: unknown,
): z.output<z.ZodObject<Shape>> {
  const { data, error } = z.object(shape).safeParse(values);
  if (!error) return data;
  throw new LonghaulError(error.issues.map(({ path, message }) => `--${path.join()}: ${message}`).join("; "));
}
