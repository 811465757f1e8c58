// A program's arguments may come from anywhere, and a misspelt ceiling must not mean that there is none.

import { LonghaulError, PROJECT_CHARACTERS } from "@longhaul/contracts";
import { z } from "zod";
import { beside } from "../rows/source.ts";
import { TABLE_SPEC, type TableOrder } from "../table/index.ts";

const TERMS = { take: z.int().min(1).optional(), maxCostUsd: z.number().min(0).optional() };

const tableArguments = z.strictObject({
  ...TABLE_SPEC,
  ...TERMS,
  project: z.string().trim().max(PROJECT_CHARACTERS).optional(),
});

const retryOptions = z.strictObject({
  /** Keys, numbers or `row:step`, which are redone even if they succeeded. Default: the cells without a result. */
  rows: z.array(z.string()).min(1).optional(),
  /** Also sends the cells that may have been billed. */
  includeUnknown: z.boolean().optional(),
  ...TERMS,
});

/** Those of `run_table`, without `dryRun` and `waitSeconds`. */
export type TableArguments = z.input<typeof tableArguments>;
export type RetryOptions = z.input<typeof retryOptions>;

export function readOrder(given: TableArguments, baseDir: string): TableOrder {
  const { inputFile, outputFile, ...rest } = check(tableArguments, given);
  const locate = (path: string | undefined): string | undefined => path && beside(`${baseDir}/`, path);
  return { ...rest, inputFile: locate(inputFile), outputFile: locate(outputFile), baseDir };
}

export function readRetry(given: RetryOptions): RetryOptions {
  return check(retryOptions, given);
}

function check<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new LonghaulError(`These arguments cannot be used:\n${z.prettifyError(parsed.error)}`);
}
