import type { z } from "zod";
import type { Inputs, Output } from "../files.ts";
import type { HttpClient } from "../http.ts";
import type { Handle, Payment } from "../job/job.ts";
import type { Ending, JobUpdate, Progress } from "../job/updates.ts";
import type { Catalog, Models } from "./catalog.ts";
import type { Connection, Service } from "./service.ts";

export interface Limits {
  pollMs: number;
  /** How many handles one `poll` takes. Default 1. */
  pollBatch?: number;
  /** Jobs at the provider at once, across all processes. More than this queue. */
  inFlight?: number;
  /** Submits in any minute, across all processes. */
  perMinute?: number;
}

/** A checked request, exactly as it will be sent, with its price. */
export interface Quote<Request = unknown> {
  /** Stored as JSON, and compared to recognise a repeat: fill in every default. */
  request: Request;
  model: string;
  /** Absent when the price is unknown, which is never the same as zero. */
  usd?: number;
  /** The most that it can cost, where that is known and is more than `usd`. */
  worstUsd?: number;
  /** `invoice`: `prepare` issues one for a person to pay. `prepaid`: a person already has. */
  paidBy?: "invoice" | "prepaid";
  /** What a prepaid invoice was for, where that is known. */
  sats?: number;
  /** How many rows, images or videos it yields. Default 1. */
  units?: number;
  /** Whatever was translated, dropped or assumed. */
  notices?: string[];
}

/** What every call to an adapter comes with. */
export interface Call extends Connection {
  /** Aborts when the work is no longer wanted, as `http` does. Never during `submit`. */
  signal: AbortSignal;
  http: HttpClient;
  models: Models;
  inputs: Inputs;
}

export interface Purchase<Request, Prepared> {
  /** Unique and unguessable: a tag by which `find` can recognise the work. */
  id: string;
  request: Request;
  prepared: Prepared | undefined;
}

export type Preparation<Prepared> =
  { state: "ready"; prepared: Prepared } | { state: "unpaid"; prepared: Prepared; payment: Payment } | Ending;

export type Receipt<Remote> =
  | ({ state: "accepted"; handle: Remote } & Progress)
  /** A synchronous service answers with the result itself. */
  | ({ state: "delivered"; outputs: Output[] } & JobUpdate)
  /** The request ran, and may have been billed, but nothing came of it. */
  | ({ state: "failed"; reason: string } & JobUpdate);

export type Status<Result = unknown> =
  /**
   * Also for any status word that the adapter does not know. `noResult` is set, to the reason, where the provider
   * calls the work finished and gives no result. The job fails if that lasts.
   */
  | ({ state: "running"; noResult?: string } & Progress)
  /** `result` is stored as JSON and handed to `collect`. */
  | ({ state: "done"; result: Result } & JobUpdate)
  | Ending;

export interface Matches<Remote> {
  handles: Remote[];
  /** Whether they matched on a tag or the whole request, and not just on time and settings. */
  certain: boolean;
}

/**
 * Saves one file in the job's folder, and returns its path. A role that is already saved is not fetched
 * again.
 */
export type Save = (output: Output) => Promise<string>;

/** What `collect` is given besides. */
export interface Collection<Request> {
  save: Save;
  /** Null for work made elsewhere. */
  request: Request | null;
  /** A link has failed so often that the job may end, so whatever else can be saved should be, out of order. */
  salvage?: boolean;
}

/**
 * The shapes of what an adapter leaves in the ledger. Each must accept what every released version stored.
 */
export interface StoredSchemas<Request, Result, Remote, Prepared> {
  request?: z.ZodType<Request>;
  prepared?: z.ZodType<Prepared>;
  /** Default: an object with an `id`. */
  handle?: z.ZodType<Remote>;
  result?: z.ZodType<Result>;
}

/**
 * An adapter for one API version of one service. It translates, and never sleeps, retries or stores.
 * It reports a clear "no" by throwing a `ProviderError`.
 */
export interface Provider<
  Draft = unknown,
  Request = unknown,
  Result = unknown,
  Remote extends Handle = Handle,
  Prepared = unknown,
> {
  /** Stored with every job, so it never changes. */
  name: string;
  service: Service;
  catalog?: Catalog;
  limits: Limits;
  /** The least that is reserved for each unit whose price is unknown. Default: `DEFAULT_FLOOR_USD`. */
  floorUsd?: number;
  /** Checked before a stored value is passed to any method below. */
  stored?: StoredSchemas<Request, Result, Remote, Prepared>;
  /**
   * Set where `submit` reaches the service through `call.http` alone. A job is then marked as sent only once
   * its connection is open, and not before `submit` is called, so a crash while it loads or connects loses
   * nothing.
   */
  submitsThroughHttp?: boolean;

  /** Checks and prices a request without buying it. Throws a `LonghaulError` for an impossible one. */
  quote(draft: Draft, call: Call): Quote<Request> | Promise<Quote<Request>>;
  /**
   * Free steps before the purchase: uploads, an invoice. Called again, with its last checkpoint, until ready.
   */
  prepare?(
    purchase: Purchase<Request, Prepared>,
    call: Call & { checkpoint(prepared: Prepared): Promise<void> },
  ): Promise<Preparation<Prepared>>;
  /** The one paid request. Whatever it throws, short of a clear "no", makes the job `unknown`. */
  submit(purchase: Purchase<Request, Prepared>, call: Call): Promise<Receipt<Remote>>;
  /**
   * For a purchase whose rows are paid requests of their own: each one's request, in order. `submit` is called
   * for each, and delivers its answer as `facts`, which the job's journal keeps. `limits` then count rows too.
   */
  rows?(request: Request, call: Call): AsyncIterable<Request>;
  /** Statuses by id. Work that the provider says it does not know is left out. */
  poll?(handles: readonly [Remote, ...Remote[]], call: Call): Promise<ReadonlyMap<string, Status<Result>>>;
  /** Saves a finished job's files, or throws a `ResultError`. */
  collect?(result: Result, call: Call & Collection<Request>): Promise<JobUpdate | undefined>;
  /** Asks the provider to stop. Polling goes on until it confirms, unless it does so here. */
  cancel?(handle: Remote, call: Call): Promise<Ending | undefined>;
  /** Searches the provider's list for a purchase whose receipt was lost. */
  find?(purchase: Purchase<Request, Prepared> & { sentAt: number }, call: Call): Promise<Matches<Remote>>;
  /** The handle for an id that may be this provider's, so that work made elsewhere can be looked up. */
  recognise?(id: string, hint: string | undefined): Remote | undefined;
}
