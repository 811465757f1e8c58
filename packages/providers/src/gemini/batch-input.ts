// A sheet's stored requests are hashed to recognise a repeat, so they never change. Where Gemini needs something
// else, they are rewritten just before they are uploaded.

import type { Call, Snapshot } from "@longhaul/contracts";
import { lineRuns } from "../lines.ts";
import { withFilesInline } from "./inline-files.ts";
import { withBatchSchema } from "./response-schema.ts";

/** Inside a string the quotes would be escaped. */
const NEEDS_REWRITING = /"(responseJsonSchema|attached)":/;

/** A batch's input as Gemini is to get it: with its rows' files, and its schemas in the form that batches honour. */
export async function inputToUpload(input: Snapshot, { inputs, signal }: Call): Promise<Snapshot> {
  const path = await inputs.localPath(input);
  async function* rewritten(): AsyncGenerator<Uint8Array> {
    for await (const lines of lineRuns(path, signal)) {
      let plain = "";
      for (const { text } of lines) {
        signal.throwIfAborted();
        const { key, request: stored } = JSON.parse(text);
        const request = withBatchSchema(stored);
        if (request.attached) {
          yield Buffer.from(plain);
          yield* withFilesInline(request, inputs, (whole) => ({ key, request: whole })).open();
          plain = "\n";
        } else {
          plain += `${JSON.stringify({ key, request })}\n`;
        }
      }
      yield Buffer.from(plain);
    }
  }

  for await (const lines of lineRuns(path, signal))
    if (lines.some(({ text }) => NEEDS_REWRITING.test(text))) return inputs.keep(input.name, rewritten());
  return input;
}
