import { Transform } from "node:stream";
import { type JSONRPCErrorResponse, ProtocolErrorCode } from "@modelcontextprotocol/server";
import type { Tool } from "../tools/tool.ts";

const NEWLINE = 0x0a;
/** How much is kept of each end of a line that is too long. A request's id and tool come before or after its arguments. */
const END_BYTES = 4_096;

/** A JSON string or whole number. */
const SCALAR = String.raw`(?:"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"|-?(?:0|[1-9]\d*))`;
const OTHER_MEMBER = String.raw`"\w+"\s*:\s*${SCALAR}`;
const ID_MEMBER = String.raw`"id"\s*:\s*(${SCALAR})`;
/** Only plain members stand between the id and the outer brace, so an `id` among the arguments is never taken for it. */
const ID_AT_START = new RegExp(String.raw`^\s*\{\s*(?:${OTHER_MEMBER}\s*,\s*)*${ID_MEMBER}`);
const ID_AT_END = new RegExp(String.raw`,\s*${ID_MEMBER}(?:\s*,\s*${OTHER_MEMBER})*\s*\}\s*$`);

const PATH_ARGUMENT = /(paths?|input_?file|(image|video|audio)_?ur[il]s?|_images)$/i;

export interface LineEnds {
  start: string;
  end: string;
}

/** Passes on whole lines of up to `maxBytes`. Of a longer one it holds only the two ends, and reports those. */
export function limitLines(maxBytes: number, onTooLong: (ends: LineEnds) => void): Transform {
  let parts: Buffer[] = [];
  let bytes = 0;
  let start: string | undefined;
  return new Transform({
    readableObjectMode: true,
    transform(chunk: Buffer, _encoding, done) {
      for (let from = 0; from < chunk.length; ) {
        const to = chunk.indexOf(NEWLINE, from) + 1 || chunk.length;
        parts.push(chunk.subarray(from, to));
        bytes += to - from;
        from = to;
        if (bytes > maxBytes) {
          const held = Buffer.concat(parts);
          start ??= held.toString("utf8", 0, END_BYTES);
          parts = [held.subarray(-END_BYTES)];
        }
        if (chunk[to - 1] !== NEWLINE) continue;
        const line = Buffer.concat(parts);
        if (start === undefined) this.push(line);
        else onTooLong({ start, end: line.toString() });
        [parts, bytes, start] = [[], 0, undefined];
      }
      done();
    },
  });
}

/** The answer to a request that was too long to read. Undefined for any other message, which needs none. */
export function refusalOf(
  { start, end }: LineEnds,
  maxBytes: number,
  tools: readonly Tool[],
): JSONRPCErrorResponse | undefined {
  const id = (ID_AT_START.exec(start) ?? ID_AT_END.exec(end))?.[1];
  const known = start + end;
  if (id === undefined || !known.includes('"method"')) return undefined;
  const tool = tools.find(({ name }) => known.includes(`"${name}"`));
  return { jsonrpc: "2.0", id: JSON.parse(id), error: tooLarge(maxBytes, tool) };
}

export function tooLarge(maxBytes: number, tool?: Tool): JSONRPCErrorResponse["error"] {
  const names = Object.keys(tool?.input ?? {}).filter((name) => PATH_ARGUMENT.test(name));
  const where = names.length > 0 ? `, in ${names.join(" or ")}` : "";
  const message = `The request is over the limit of ${maxBytes / 2 ** 20} MiB. In place of a file's content, give its path or URL${where}. Nothing was billed.`;
  return { code: ProtocolErrorCode.InvalidRequest, message };
}
