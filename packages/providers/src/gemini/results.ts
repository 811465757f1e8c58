import { writeFile } from "node:fs/promises";
import { type Call, ProviderError } from "@longhaul/contracts";
import { z } from "zod";
import { downloadLines, redactErrors } from "../text/download.ts";
import { deleteFile, fileNameOf } from "./files.ts";
import { getBatch } from "./operation.ts";

export const batchResult = z.object({
  batch: z.string(),
  file: z.string().optional(),
  upload: z.string().optional(),
});

/** Where a finished batch's results are. Inline ones are fetched again, to keep them out of the ledger. */
export type BatchResult = z.output<typeof batchResult>;

/** Writes a batch's results to a path as JSONL, whether Gemini has them in a file or inline. */
export async function downloadResults(result: BatchResult, path: string, call: Call): Promise<void> {
  const { responsesFile, inlinedResponses } = result.file
    ? { responsesFile: result.file, inlinedResponses: undefined }
    : await getBatch(result.batch, call);
  if (responsesFile) {
    // A result file's id is too long for the Files API's other calls, so nothing is asked about it first.
    await downloadLines(`/download/v1beta/${fileNameOf(responsesFile)}:download?alt=media`, path, call);
  } else if (inlinedResponses) {
    await writeFile(
      path,
      inlinedResponses.map((item) => `${JSON.stringify(item)}\n`),
    );
    await redactErrors(path, call);
  } else {
    throw new ProviderError(call, "not_found", "the batch has no results");
  }
}

/** Frees the project's storage. An upload expires by itself, so a failure here does no harm. */
export async function discardUpload({ upload }: BatchResult, call: Call): Promise<void> {
  if (upload) await deleteFile(upload, call).catch(() => undefined);
}

const label = z
  .union([z.string(), z.number().transform(String)])
  .optional()
  .catch(undefined);

const resultLine = z.lazy(() =>
  z
    .object({
      key: label,
      metadata: z.object({ key: label }).optional().catch(undefined),
      response: z.unknown().optional(),
      error: z.object({ code: z.unknown().optional(), message: z.string().optional() }).nullish(),
    })
    .transform(({ key, metadata, response, error }) => ({
      key: key ?? metadata?.key,
      response,
      error: error
        ? `${error.message ?? "Gemini gave no reason"} (code ${error.code ?? "unknown"})`
        : undefined,
    })),
);

/** One row's result. `response` is for `generateReply`, or an embedding's. */
export type ResultLine = z.output<typeof resultLine>;

/** Returns `undefined` for a line that cannot be parsed. */
export function parseResultLine(line: string): ResultLine | undefined {
  try {
    return resultLine.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}
