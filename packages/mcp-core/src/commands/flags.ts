import { LonghaulError } from "@longhaul/contracts";
import { z } from "zod";
import type { Command } from "../server-definition.ts";

export const TEXT_FLAG = { type: "string" } as const;

/** The flags that `HISTORY` reads. */
export const HISTORY_FLAGS: Command["options"] = { project: TEXT_FLAG, since: TEXT_FLAG, until: TEXT_FLAG };

export const HISTORY_USAGE = "[--project <name>] [--since <date>] [--until <date>]";

export function readFlags<Shape extends z.ZodRawShape>(
  shape: Shape,
  values: unknown,
): z.output<z.ZodObject<Shape>> {
  const { data, error } = z.object(shape).safeParse(values);
  if (!error) return data;
  throw new LonghaulError(error.issues.map(({ path, message }) => `--${path.join()}: ${message}`).join("; "));
}
