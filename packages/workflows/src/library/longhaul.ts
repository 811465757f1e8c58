import { resolve } from "node:path";
import { explain, type JobReport, LonghaulError } from "@longhaul/contracts";
import { ConsentRequired, type Desk, type Engine, LOCAL_OWNER } from "@longhaul/job-engine";
import { orderTable, tableWorkflow } from "../table/index.ts";
import { type RetryOptions, readOrder, readRetry, type TableArguments } from "./arguments.ts";
import { type Cell, type TableQuote, type TableStatus, viewCells, viewQuote, viewStatus } from "./views.ts";

const SHORTEST_PAUSE_MS = 500;
/** Reading a large table is slow, so each pause is this many times as long as the read, to leave the runner time. */
const PAUSE_PER_READ = 5;

export interface CallerOptions {
  /** The name under which its jobs are listed. */
  server: string;
  /** Where relative paths start. Default: the working directory. */
  baseDir?: string;
  /** Puts a price above the consent threshold to a person. Without it, such a table needs `maxCostUsd`. */
  confirm?(question: string): boolean | Promise<boolean>;
  /** Ends every call and wait, and never a job. */
  signal?: AbortSignal;
}

export interface WaitOptions {
  /** Ends the wait, which then gives the status so far. The work goes on. */
  signal?: AbortSignal;
  onProgress?(status: TableStatus): void;
}

/** Tables without an agent, for `openLonghaul` and `mcp-jobs run`. */
export class Longhaul {
  readonly #engine: Engine;
  readonly #options: CallerOptions;
  readonly #baseDir: string;

  constructor(engine: Engine, options: CallerOptions) {
    this.#engine = engine;
    this.#options = options;
    this.#baseDir = resolve(options.baseDir ?? ".");
  }

  /** Checks and prices a table, and buys nothing. */
  async quote(table: TableArguments): Promise<TableQuote> {
    const order = { ...readOrder(table, this.#baseDir), dryRun: true };
    return viewQuote(await this.#desk().rehearse((desk) => orderTable(order, desk)));
  }

  /** Returns once the table is in the ledger. The same table again is the same job. */
  async run(table: TableArguments): Promise<TableStatus & { repeated: boolean }> {
    const order = readOrder(table, this.#baseDir);
    const { job, outcome } = await this.#withConsent((desk) => orderTable(order, desk));
    const status = await this.status(job.id).catch(rethrowAsAdmitted(job.id));
    return { ...status, repeated: outcome === "repeated" };
  }

  async status(id: string): Promise<TableStatus> {
    return viewStatus(await this.#report(id));
  }

  /** Waits until the table is `done`, however long that takes. A cell's failure is in the status, and not thrown. */
  async wait(id: string, { signal, onProgress }: WaitOptions = {}): Promise<TableStatus> {
    const stopped = AbortSignal.any([signal, this.#options.signal].filter((each) => each !== undefined));
    const desk = this.#desk({ signal: stopped });
    const { job } = await this.#report(id);
    this.#engine.start();
    for (;;) {
      const startedAt = performance.now();
      const status = await this.status(job.id).catch(rethrowAsAdmitted(job.id));
      const pauseMs = Math.max(SHORTEST_PAUSE_MS, PAUSE_PER_READ * (performance.now() - startedAt));
      onProgress?.(status);
      if (status.done || stopped.aborted) return status;
      await desk.awaitSettled(job, pauseMs / 1_000).catch(rethrowAsAdmitted(job.id));
    }
  }

  /** Every cell so far, row by row. */
  async results(id: string): Promise<Cell[]> {
    const { job } = await this.#report(id);
    const cells: Cell[] = [];
    for await (const members of this.#desk().workspace.memberBlocks(job))
      cells.push(...viewCells(job, members));
    return cells;
  }

  /** As `retry_job`. `retried` is how many requests it ordered: none while the table runs, or for a repeated retry. */
  async retry(id: string, options: RetryOptions = {}): Promise<TableStatus & { retried: number }> {
    const request = readRetry(options);
    const { job } = await this.#report(id);
    const { submission } = await this.#withConsent((desk) => desk.retry(job, request));
    const status = await this.status(job.id).catch(rethrowAsAdmitted(job.id));
    return { ...status, retried: submission?.outcome === "admitted" ? (submission.rows?.toBuy ?? 0) : 0 };
  }

  /** Drops what has not been sent. What has been made is kept. */
  async cancel(id: string): Promise<TableStatus> {
    await this.#desk().cancel((await this.#report(id)).job);
    return this.status(id);
  }

  /** Waits only for the replies to paid requests that this process has sent. */
  close(): Promise<void> {
    return this.#engine.stop();
  }

  async #report(id: string): Promise<JobReport> {
    const report = await this.#desk().get(id);
    if (report.job.finisher === tableWorkflow.name) return report;
    throw new LonghaulError(`${report.job.id} is not a table of steps`);
  }

  /** The order is made again after a yes, and is asked about again if its price has changed meanwhile. */
  async #withConsent<Result>(buy: (desk: Desk) => Promise<Result>, consentedTo?: string): Promise<Result> {
    try {
      return await buy(this.#desk({ consentedTo }));
    } catch (error) {
      if (!(error instanceof ConsentRequired)) throw error;
      if ((await this.#options.confirm?.(error.message)) !== true)
        throw new LonghaulError("The price was not agreed to");
      return this.#withConsent(buy, error.quoteId);
    }
  }

  /** Each call has a desk of its own, so that it reads the user's files afresh. */
  #desk(call: { signal?: AbortSignal; consentedTo?: string } = {}): Desk {
    const { server, confirm, signal = new AbortController().signal } = this.#options;
    if (this.#engine.draining)
      throw new LonghaulError("Longhaul has been closed", { remedy: "Open it again" });
    return this.#engine.deskFor({
      owner: LOCAL_OWNER,
      server,
      signal,
      deadline: Infinity,
      copiesFilesOnce: true,
      canAsk: confirm !== undefined,
      ...call,
    });
  }
}

/** An error that comes after the admission must not say that nothing was billed. */
function rethrowAsAdmitted(jobId: string): (error: unknown) => never {
  return (cause) => {
    const message = `The table is in the ledger, but could not be followed: ${explain(cause)}`;
    throw new LonghaulError(message, { spent: "maybe", jobId, cause });
  };
}
