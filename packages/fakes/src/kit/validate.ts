import type { z } from "zod";
import { type Reply, refuse } from "./reply.ts";

/** The parsed value, or a refusal in the provider's shape that names the first fault. */
export function validate<T>(schema: z.ZodType<T>, value: unknown, invalid: (message: string) => Reply): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  return refuse(invalid(`${issue?.path.join(".") || "body"}: ${issue?.message}`));
}
