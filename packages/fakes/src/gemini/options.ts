import type { StudioOptions } from "../openai-images/studio.ts";

export interface InlineFile {
  mimeType: string;
  bytes: Buffer;
}

/** One request, in a batch or by itself, as `override` sees it. */
export interface Row {
  /** The text of the last turn, or the text to embed. */
  prompt: string;
  /** The files that are inline in that turn. */
  files: InlineFile[];
  /** Position in its batch, from 0. For a synchronous call, how many came before it. */
  index: number;
  /** The line's `key`, or an inline request's `metadata.key`. */
  key?: string;
  /** How many batches were created before this row's. Absent for a synchronous call. */
  batch?: number;
}

export type Outcome =
  /** This text, whatever was asked for. */
  | { answer: string }
  /** These bytes as the image: a JPEG, say, since the fake itself draws only PNGs. */
  | { image: Uint8Array; mimeType: string }
  /** In a batch, a line with this gRPC code; for a synchronous call, the matching HTTP error. */
  | { error: { code: number; message: string } }
  /** As above, with code 13 (HTTP 500). */
  | "error"
  /** HTTP 200 with `promptFeedback.blockReason` and no candidates. */
  | "blocked"
  /** A candidate without content, whose `finishReason` is `SAFETY` or `IMAGE_SAFETY`. */
  | "unsafe"
  /** Half of the answer, and `MAX_TOKENS`. */
  | "cut-off"
  /** Words and `STOP` where an image was asked for. */
  | "text-only"
  /** The usual answer, with every part marked as a thought. */
  | "thought-only"
  /** Batches only: no result; the result twice; a result without its key; half a line (results file only). */
  | "missing"
  | "repeated"
  | "keyless"
  | "unreadable";

/** Every option is read when it is used, so a test can change `fake.options` as it goes. */
export interface GeminiOptions extends StudioOptions {
  /** The only key accepted. Default: the one in `fake.env`. */
  apiKey?: string;
  /** Decides what becomes of a row; `undefined` gives the usual answer. A batch keeps the one it began with. */
  override?: (row: Row) => Outcome | undefined;
  /** Model ids to answer with 404 and leave out of the list, besides those that Google has retired. */
  retiredModels?: string[];
  /** Answer every paid call with the 400 of a project that has no billing. */
  noBilling?: boolean;

  /** A quota for synchronous calls. It is counted in windows of `windowMs`, each of which allows its share. */
  quota?: { perMinute: number; windowMs?: number };

  /** Pads each plain-text answer with dots to this many characters. */
  answerLength?: number;

  /** The tokens that a text model thinks for, as far as `maxOutputTokens` allows. Default 30. */
  thinkingTokens?: (prompt: string) => number | undefined;

  /** How long a batch takes: pending for the first half, then running. `Infinity` holds it pending. Default 0. */
  batchMs?: number;
  /** How batches end when their time is up. Default `SUCCEEDED`. */
  batchEnd?: "SUCCEEDED" | "FAILED" | "EXPIRED";
  /** Backdates the `createTime` of new batches. */
  batchAgeMs?: number;
  /** How many batches may be unfinished before a create gets 429. Default 100. */
  maxActiveBatches?: number;
  /** How long a new batch stays out of the list. Default 0. */
  listLagMs?: number;
  /** Accept a cancel, and let the batch run to its end anyway. */
  ignoreCancel?: boolean;
  /** The wire says `BATCH_STATE_` (the default); Google's samples say `JOB_STATE_`. */
  statePrefix?: "BATCH_STATE_" | "JOB_STATE_";
  /** End a batch made from a file with inline results, each with its key in `metadata`. */
  inlineResults?: boolean;
  /** Whether results are shuffled, within windows of about a thousand rows. Default true. */
  shuffle?: boolean;
  /** Seeds the shuffle. Default 1. */
  seed?: number;

  /** Every chunk of an upload but the last is a multiple of this. Default 8 MiB. */
  chunkBytes?: number;
  /** How long an uploaded file is `PROCESSING`. Default 0. */
  processingMs?: number;
  /** How long an uploaded file lasts. Default 48 hours. */
  fileLifetimeMs?: number;
  /** Redirect the download path that the SDK uses to the one under `/download`. */
  redirectDownloads?: boolean;
}
