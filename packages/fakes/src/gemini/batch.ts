import { randomId } from "./file-store.ts";
import type { GeminiOptions } from "./options.ts";
import { linesOf, type Tally } from "./results.ts";

export type BatchEnd = "SUCCEEDED" | "FAILED" | "CANCELLED" | "EXPIRED";
export type BatchState = "PENDING" | "RUNNING" | BatchEnd;

export interface BatchSpec {
  /** As the caller named it. */
  model: string;
  embeds: boolean;
  displayName?: string;
  priority?: number;
  rowCount: number;
  /** The uploaded JSONL, where the batch was made from a file. */
  inputPath?: string;
  resultsPath: string;
  inlineResults: boolean;
}

const ERRORS: Partial<Record<BatchState, object>> = {
  FAILED: { code: 13, message: "The batch failed because of an internal error." },
  CANCELLED: { code: 1, message: "The batch was cancelled." },
  EXPIRED: { code: 4, message: "The batch expired before it could finish." },
};
const TYPE_PREFIX = "type.googleapis.com/google.ai.generativelanguage.v1main.";

function int64(count: number | undefined): string | undefined {
  return count ? String(count) : undefined;
}

/** Google's times have nanoseconds. */
function timestamp(ms: number): string {
  return new Date(ms).toISOString().replace("Z", "000000Z");
}

export class Batch {
  readonly id = randomId(36);
  readonly name = `batches/${this.id}`;
  readonly acceptedAt = Date.now();
  cancelRequested = false;
  deleted = false;
  /** Settles when nothing more is being written for this batch. */
  written: Promise<void> = Promise.resolve();
  readonly #createdAt: number;
  #tally?: Tally;
  #failure?: object;
  #ordered?: BatchEnd;
  #ended?: { state: BatchEnd; at: number };

  constructor(
    readonly spec: BatchSpec,
    private readonly options: GeminiOptions,
  ) {
    this.#createdAt = this.acceptedAt - (options.batchAgeMs ?? 0);
  }

  /** Ends this batch whatever `batchMs` says. A batch that has ended stays as it is. */
  end(state: BatchEnd = "SUCCEEDED"): void {
    if (!this.done) this.#ordered = state;
  }

  /** The batch cannot succeed before its results are written, and fails if they cannot be. */
  follow(writing: Promise<Tally>): void {
    this.written = writing.then(
      (tally) => {
        this.#tally = tally;
      },
      (cause) => {
        this.#failure = { code: 13, message: `The fake itself failed: ${cause}` };
        this.#ordered = "FAILED";
      },
    );
  }

  get state(): BatchState {
    if (this.#ended) return this.#ended.state;
    const { batchMs = 0, batchEnd = "SUCCEEDED" } = this.options;
    const elapsed = Date.now() - this.acceptedAt;
    const end = this.#ordered ?? (elapsed >= batchMs ? batchEnd : undefined);
    if (!end) return elapsed < batchMs / 2 ? "PENDING" : "RUNNING";
    if (end === "SUCCEEDED" && !this.#tally) return "RUNNING";
    this.#ended = { state: end, at: Date.now() };
    return end;
  }

  get done(): boolean {
    return this.state !== "PENDING" && this.state !== "RUNNING";
  }

  /** The Operation that answers a create: always pending, however quick the batch. */
  receipt(): object {
    return this.#operation("PENDING");
  }

  /** The Operation as a list shows it, without inline results. */
  summary(): object {
    const { state } = this;
    const hasFile = state === "SUCCEEDED" && !this.spec.inlineResults;
    return this.#operation(state, hasFile ? { responsesFile: `files/batch-${this.id}` } : undefined);
  }

  async detail(): Promise<object> {
    if (this.state !== "SUCCEEDED" || !this.spec.inlineResults) return this.summary();
    const inlinedResponses: unknown[] = [];
    for await (const line of linesOf(this.spec.resultsPath)) inlinedResponses.push(JSON.parse(line));
    return this.#operation("SUCCEEDED", { inlinedResponses: { inlinedResponses } });
  }

  #operation(state: BatchState, output?: object): object {
    const { embeds, model, displayName, priority, rowCount } = this.spec;
    const type = TYPE_PREFIX + (embeds ? "EmbedContentBatch" : "GenerateContentBatch");
    const endTime = state === "PENDING" ? undefined : this.#ended && timestamp(this.#ended.at);
    const tally = state === "SUCCEEDED" ? this.#tally : undefined;
    return {
      name: this.name,
      metadata: {
        "@type": type,
        model: `models/${model}`,
        displayName,
        output,
        createTime: timestamp(this.#createdAt),
        endTime,
        updateTime: endTime ?? timestamp(this.#createdAt),
        batchStats: {
          requestCount: int64(rowCount),
          successfulRequestCount: int64(tally?.succeeded),
          failedRequestCount: int64(tally?.failed),
          pendingRequestCount: int64(tally ? 0 : rowCount),
        },
        state: (this.options.statePrefix ?? "BATCH_STATE_") + state,
        name: this.name,
        priority: int64(priority),
      },
      done: endTime ? true : undefined,
      response: output && { "@type": `${type}Output`, ...output },
      error: state === "FAILED" ? (this.#failure ?? ERRORS.FAILED) : ERRORS[state],
    };
  }
}
