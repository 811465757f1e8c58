import { type Call, type Provider, type Snapshot, snapshotSchema } from "@longhaul/contracts";
import { z } from "zod";
import { isFields } from "../json.ts";
import type { JsonSchema } from "../json-schema/schema.ts";

/** The keys and indexes that lead to a value within a model's input. */
export type Place = (string | number)[];

export const modelRun = z.lazy(() =>
  z.object({
    model: z.string(),
    input: z.record(z.string(), z.unknown()),
    files: z.array(z.object({ place: z.array(z.union([z.string(), z.number()])), file: snapshotSchema })),
  }),
);

/** One run of a model. Files are listed apart from the input, so that no input value can be mistaken for a snapshot. */
export type ModelRun = z.output<typeof modelRun>;

/** A run with the defaults of its model's schema. They help to price it, and are no part of the request. */
export type RunDraft = ModelRun & { defaults?: ModelRun["input"] };

/** The URLs of the files that have been uploaded so far, in the order of `files`. */
export const uploadedUrls = z.array(z.string());

export interface ModelSummary {
  id: string;
  description?: string;
  category?: string;
}

export interface ModelDetails extends ModelSummary {
  /** With every reference followed. Absent where the model publishes none. */
  schema?: JsonSchema;
}

/** A service that runs any of its many models. */
export interface ModelHub {
  provider: Provider<RunDraft>;
  /** Matches the ids that no other service has. */
  family?: RegExp;
  maxFileBytes(call: Call): number;
  search(query: string, limit: number, call: Call): Promise<ModelSummary[]>;
  /** Returns `undefined` if the service does not list the model. */
  describe(model: string, call: Call): Promise<ModelDetails | undefined>;
  /** The model's price in words, or `undefined` if it is not known. */
  price?(model: string, call: Call): Promise<string | undefined>;
}

/** The input as it is sent: with each file's URL in its place. */
export function withUrls(
  { input, files }: { input: ModelRun["input"]; files: { place: Place }[] },
  urls: readonly string[],
): ModelRun["input"] {
  const filled = structuredClone(input);
  for (const [index, { place }] of files.entries()) {
    const parent = place.slice(0, -1).reduce((inner, key) => inner[key] as typeof inner, filled);
    parent[place.at(-1) ?? ""] = urls[index];
  }
  return filled;
}

/** Uploads the remaining files, with a checkpoint after each, so that a restart does not upload them again. */
export async function uploadFiles(
  { files }: ModelRun,
  done: readonly string[],
  upload: (file: Snapshot) => Promise<string>,
  checkpoint: (urls: string[]) => Promise<void>,
): Promise<string[]> {
  const urls = [...done];
  for (const { file } of files.slice(urls.length)) {
    urls.push(await upload(file));
    await checkpoint(urls);
  }
  return urls;
}

/** Everything in a JSON value that holds nothing further, with its place. That includes an empty list or object. */
export function* leavesIn(value: unknown, place: Place = []): Generator<{ place: Place; value: unknown }> {
  const parts = Array.isArray(value) ? [...value.entries()] : Object.entries(isFields(value) ? value : {});
  if (parts.length === 0) yield { place, value };
  for (const [key, inner] of parts) yield* leavesIn(inner, [...place, key]);
}

/** Every string in a JSON value, with its place. */
export function* stringsIn(json: unknown): Generator<{ place: Place; text: string }> {
  for (const { place, value } of leavesIn(json)) if (typeof value === "string") yield { place, text: value };
}

/** The words of the field that a place is in: `image_urls[0]` and `imageUrls[0]` both give image, urls. */
export function fieldWords(place: Place): string[] {
  const field = place.findLast((key) => typeof key === "string") ?? "";
  return (
    field
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z]+/g) ?? []
  );
}

const FILE_WORD =
  /^(url|uri|file|path|image|img|photo|frame|mask|audio|video|voice|document|pdf|reference|ref)s?$/;

export function isNamedForFile(place: Place): boolean {
  return FILE_WORD.test(fieldWords(place).at(-1) ?? "");
}

/** Whether a field holds words for or from a model, which are never taken as a path or a link. */
export function isProse(place: Place): boolean {
  return /^(prompts?|texts?|captions?|descriptions?|content|messages?|instructions?|lyrics|query|question|name|title)$/.test(
    fieldWords(place).at(-1) ?? "",
  );
}
