// A row's files stay in the store, and its line only names them. They are written into the request as it is sent,
// so that nothing depends on an upload, which could expire while a batch waits.

import type { Inputs, StreamedBody } from "@longhaul/contracts";
import { FILE_DATA, jsonWithFiles } from "../text/json-body.ts";
import type { WithFiles } from "./attached-files.ts";
import type { Content } from "./message.ts";

/** A request as JSON, with its files in front of its last turn's words. `wrap` puts it into a line of a batch. */
export function withFilesInline(
  { attached = [], ...request }: WithFiles & { contents?: Content[] },
  inputs: Inputs,
  wrap: (request: object) => object = (bare) => bare,
): StreamedBody {
  const files = attached.map(({ mimeType }) => ({ inlineData: { mimeType, data: FILE_DATA } }));
  const contents = request.contents?.map((turn, at, all) =>
    at === all.length - 1 ? { ...turn, parts: [...files, ...turn.parts] } : turn,
  );
  return jsonWithFiles(wrap({ ...request, contents }), attached, inputs);
}
