import { DownloadError, explain, type JobUpdate, type Output, type Save } from "@longhaul/contracts";
import { isFields } from "../json.ts";
import { isProse, type ModelRun, stringsIn } from "./hub.ts";

const LINK = /^https?:\/\/\S+$/i;
const DATA_URL = /^data:[^,]{0,200};base64,/;
/** What fal says of a file, beside its URL. */
const FILE_DETAIL = /^(url|content_type|file_name|file_size|file_data|width|height)$/;
const MEDIA_EXTENSION = /\.(mp4|webm|mov|png|jpe?g|webp|gif|mp3|wav|glb)(?=$|[?#])/i;

/** Saves every file in a model's output, then whatever else it holds, as text or JSON. */
export async function saveOutput(output: unknown, run: ModelRun | null, save: Save): Promise<JobUpdate> {
  const text = textOf(output);
  if (text) {
    await save({ role: "text", extension: "txt", content: text });
    return {};
  }

  const echoed = new Set([...stringsIn(run?.input)].map((each) => each.text));
  const links = [...stringsIn(output)].filter(
    ({ place, text }) => isLink(text) && !isProse(place) && !echoed.has(text),
  );
  const files = [...new Set(links.map((each) => each.text))];
  const notices: string[] = [];
  for (const [index, link] of files.entries()) {
    const naming = { role: `file-${index}`, suffix: files.length > 1 ? `-${index + 1}` : undefined };
    await save({ ...naming, ...sourceOf(link) }).catch((error: unknown) => {
      // Waiting will never make this link safe to follow.
      if (!(error instanceof DownloadError && error.reason === "blocked")) throw error;
      notices.push(`A link in the output was not saved. ${explain(error)}`);
    });
  }
  if (files.length === 0 || notices.length > 0 || holdsOtherData(output, new Set([...files, ...echoed]))) {
    const content = JSON.stringify(
      output ?? null,
      (_key, value) =>
        typeof value === "string" && DATA_URL.test(value) && files.includes(value)
          ? "(saved as a file)"
          : value,
      2,
    );
    await save({ role: "output", extension: "json", content });
  }
  return { notices };
}

function isLink(text: string): boolean {
  return LINK.test(text) || DATA_URL.test(text);
}

/** A language model answers with a string, or with a list of tokens. */
function textOf(output: unknown): string | undefined {
  const parts = [output].flat();
  if (!parts.every((part) => typeof part === "string")) return undefined;
  return parts.every(isLink) ? undefined : parts.join("");
}

function sourceOf(
  link: string,
): Pick<Output, "likelyExtension"> & ({ url: string } | { content: Uint8Array }) {
  const header = DATA_URL.exec(link)?.[0];
  if (header) return { content: Buffer.from(link.slice(header.length), "base64") };
  return { url: link, likelyExtension: MEDIA_EXTENSION.exec(link)?.[1]?.toLowerCase() };
}

/** Whether anything would be lost if only the files were kept, such as a caption or a seed. */
function holdsOtherData(value: unknown, known: ReadonlySet<unknown>): boolean {
  if (Array.isArray(value)) return value.some((item) => holdsOtherData(item, known));
  if (!isFields(value)) return value !== null && !known.has(value);
  return Object.entries(value).some(
    ([key, inner]) => !(known.has(value.url) && FILE_DETAIL.test(key)) && holdsOtherData(inner, known),
  );
}
