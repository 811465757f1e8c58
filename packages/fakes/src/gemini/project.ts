import type { Charge, FakeRequest } from "../kit/index.ts";
import type { Studio } from "../openai-images/studio.ts";
import type { Batch } from "./batch.ts";
import { GoogleError, invalidArgument } from "./errors.ts";
import type { FileStore } from "./file-store.ts";
import { type Model, modelFor } from "./models.ts";
import type { GeminiOptions } from "./options.ts";

/** For a batch, `id` is its `batches/…` name, `prompt` its display name, and `results` is empty. */
export interface GeminiCharge extends Charge {
  kind: "batch" | "call";
  /** How many requests were bought. */
  rows: number;
}

/** The state of the one Google Cloud project that the fake holds. */
export interface Project {
  url: string;
  options: GeminiOptions;
  files: FileStore;
  /** Oldest first, deleted ones included. */
  batches: Batch[];
  charges: GeminiCharge[];
  studio: Studio;
  /** Aborted when the fake closes. */
  closing: AbortSignal;
}

/** The model in the path of a paid call. */
export function billedModel({ options }: Project, request: FakeRequest, method: string): Model {
  const model = modelFor(request.params.model ?? "", method, options);
  if (options.noBilling) throw new GoogleError(9, "Precondition check failed. Billing is not enabled.");
  return model;
}

/** One page of a list, under `field`. Google leaves an empty list out. */
export function pageOf<Item>(
  { query }: FakeRequest,
  field: string,
  items: Item[],
  show: (item: Item) => object,
  sizes: { usual: number; most: number },
): object {
  const size = Math.min(Number(query.get("pageSize") ?? query.get("page_size")) || sizes.usual, sizes.most);
  const token = query.get("pageToken") ?? query.get("page_token");
  const start = token ? Number(/^from-(\d+)$/.exec(token)?.[1]) : 0;
  if (Number.isNaN(start) || size < 0) throw invalidArgument("Invalid page token or page size.");
  const page = items.slice(start, start + size).map(show);
  return {
    [field]: page.length > 0 ? page : undefined,
    nextPageToken: start + size < items.length ? `from-${start + size}` : undefined,
  };
}
