import { rename, rm, writeFile } from "node:fs/promises";
import { type Call, DownloadError, scratchFolderOf } from "@longhaul/contracts";
import { lineRuns, linesOf } from "../lines.ts";

/** Inside a model's text the quotes would be escaped. */
const HOLDS_ERROR = /"error"\s*:\s*["{]/;

/** Downloads a batch's results, which are JSONL. */
export async function downloadLines(url: string, path: string, call: Call): Promise<void> {
  await call.http.download({ url, to: path, mayBeEmpty: true });
  for await (const first of linesOf(path)) {
    if (first.startsWith("{")) return redactErrors(path, call);
    // A proxy's error page can come with HTTP 200. Throwing retries the download, instead of failing every paid row.
    throw new DownloadError("The download was something other than the batch's results", "interrupted", {
      isBadLink: true,
    });
  }
}

/** Blanks the key in a file of results, where a row's error quotes it. Answers stay as they are. */
export async function redactErrors(path: string, { http, signal }: Call): Promise<void> {
  const redact = (line: string): string => (HOLDS_ERROR.test(line) ? http.redact(line) : line);
  async function* redacted(): AsyncGenerator<string> {
    for await (const lines of lineRuns(path, signal))
      yield lines.map(({ text }) => `${redact(text)}\n`).join("");
  }
  async function quotesKey(): Promise<boolean> {
    for await (const lines of lineRuns(path, signal))
      if (lines.some(({ text }) => redact(text) !== text)) return true;
    return false;
  }

  if (!(await quotesKey())) return;
  // Under this name, a copy that a crash leaves is removed with the file.
  const copy = scratchFolderOf(path);
  try {
    await writeFile(copy, redacted());
    await rename(copy, path);
  } finally {
    await rm(copy, { force: true });
  }
}
