import { ProviderError } from "@longhaul/contracts";
import type { z } from "zod";

/** A field that is taken where it has the expected type, and never spoils the rest of a reply. */
export function lenient<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

/** For `catch`, where "not found" is an answer. */
export function unlessMissing(error: unknown): undefined {
  if (error instanceof ProviderError && error.fault === "not_found") return undefined;
  throw error;
}
