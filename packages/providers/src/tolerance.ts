import { ProviderError } from "@longhaul/contracts";
import type { z } from "zod";

/** An optional field that reads as `undefined` if it has another type, instead of failing the whole reply. */
export function lenient<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

/** A `catch` handler that turns a provider's "not found" into `undefined`, and rethrows anything else. */
export function unlessMissing(error: unknown): undefined {
  if (error instanceof ProviderError && error.fault === "not_found") return undefined;
  throw error;
}

/**
 * For a poll's `isAnswer`. Some servers send a failed job's own record under an error status. `isVerdict` has to check
 * the record's id too, since an error's envelope may also say "failed".
 */
export function verdictIn<Schema extends z.ZodType>(
  schema: Schema,
  isVerdict: (record: z.output<Schema>) => boolean,
): (json: unknown) => boolean {
  return (json) => {
    const record = schema.safeParse(json);
    return record.success && isVerdict(record.data);
  };
}
