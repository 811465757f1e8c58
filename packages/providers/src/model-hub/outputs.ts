import {
  type Collection,
  type Connection,
  DownloadError,
  explain,
  type JobUpdate,
  type Output,
  ResultError,
} from "@longhaul/contracts";
import { isFields, stringifyExactly } from "../json.ts";
import { isProse, type ModelRun, stringsIn } from "./hub.ts";
import { flagNotices, refuseEmpty } from "./verdict.ts";

const LINK = /^https?:\/\/\S+$/i;
const DATA_URL = /^data:[^,]{0,200};base64,/;
/** What fal says of a file, beside its URL. */
const FILE_DETAIL = /^(url|content_type|file_name|file_size|file_data|width|height)$/;
const MEDIA_EXTENSION = /\.(mp4|webm|mov|png|jpe?g|webp|gif|mp3|wav|glb)(?=$|[?#])/i;

/** Saves every file in a model's output, then whatever else it holds, as text or JSON. */
export async function saveOutput(
  output: unknown,
  call: Connection & Collection<ModelRun>,
): Promise<JobUpdate> {
  const { request, save, salvage } = call;
  const echoed = new Set([...stringsIn(request?.input)].map((each) => each.text));
  refuseEmpty(output, echoed, call);
  const text = textOf(output);
  if (text) {
    await save({ role: "text", extension: "txt", content: text });
    return {};
  }

  const links = [...stringsIn(output)].filter(
    ({ place, text }) => isLink(text) && !isProse(place) && !echoed.has(text),
  );
  const files = [...new Set(links.map((each) => each.text))];
  const failures: unknown[] = [];
  for (const [index, link] of files.entries()) {
    const naming = { role: `file-${index}`, suffix: files.length > 1 ? `-${index + 1}` : undefined };
    await save({ ...naming, ...sourceOf(link) }).catch((error: unknown) => {
      if (!isBlocked(error) && !salvage && !(error instanceof ResultError)) throw error;
      failures.push(error);
    });
  }
  if (files.length === 0 || failures.length > 0 || holdsOtherData(output, new Set([...files, ...echoed]))) {
    const isSaved = (value: unknown): boolean =>
      typeof value === "string" && DATA_URL.test(value) && files.includes(value);
    const content = stringifyExactly(output, 2, (value) => (isSaved(value) ? "(saved as a file)" : value));
    await save({ role: "output", extension: "json", content });
  }

  const failure = failures.find((error) => !isBlocked(error));
  if (failure) throw failure;
  const skipped = failures.map((error) => `A link in the output was not saved. ${explain(error)}`);
  if (skipped[0] && skipped.length === files.length) throw new ResultError(skipped[0]);
  const flags = flagNotices(output, call);
  return { notices: [...skipped, ...flags], ...(flags.length > 0 && { facts: { flagged: true } }) };
}

/** Waiting will never make such a link safe to follow. */
function isBlocked(error: unknown): boolean {
  return error instanceof DownloadError && error.reason === "blocked";
}

function isLink(text: string): boolean {
  return LINK.test(text) || DATA_URL.test(text);
}

/** A language model answers with a string, or with tokens that bring their own spaces. Other lists keep their items. */
function textOf(output: unknown): string | undefined {
  const parts = [output].flat();
  if (!parts.every((part) => typeof part === "string")) return undefined;
  const isOneText = parts.length === 1 || parts.some((part) => /^\s|\s$|^$/.test(part));
  return isOneText && !parts.some(isLink) ? parts.join("") : undefined;
}

function sourceOf(
  link: string,
): Pick<Output, "likelyExtension"> & ({ url: string } | { content: Uint8Array }) {
  const header = DATA_URL.exec(link)?.[0];
  const likelyExtension = MEDIA_EXTENSION.exec(
    header?.replace(/^.*?\/(\w+).*/, ".$1") ?? link,
  )?.[1]?.toLowerCase();
  if (header) return { content: Buffer.from(link.slice(header.length), "base64"), likelyExtension };
  return { url: link, likelyExtension };
}

/** Whether anything would be lost if only the files were kept, such as a caption or a seed. */
function holdsOtherData(value: unknown, known: ReadonlySet<unknown>): boolean {
  if (Array.isArray(value)) return value.some((item) => holdsOtherData(item, known));
  if (!isFields(value)) return value !== null && !known.has(value);
  return Object.entries(value).some(
    ([key, inner]) => !(known.has(value.url) && FILE_DETAIL.test(key)) && holdsOtherData(inner, known),
  );
}
