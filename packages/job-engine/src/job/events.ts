import type {
  Allowance,
  Delivery,
  Destination,
  Ending,
  Handle,
  Hold,
  JobUpdate,
  Payment,
  Progress,
  SavedFile,
  WaitCause,
} from "@longhaul/contracts";

/**
 * The outcome of one paid request. `send` is the attempt's number, so that the outcome counts even after the
 * lease has expired. It is absent if the job was never marked as sent, and then only the lease holder's
 * report is accepted.
 */
export type SendOutcome = { send?: number } & (
  | ({ type: "accepted"; handle: Handle; afterMs: number } & Progress)
  | ({ type: "delivered"; deliveries: Delivery[] } & JobUpdate)
  | ({ type: "refused"; reason: string; billed: boolean; haltsGroup: boolean } & JobUpdate)
  /** With a `cause`, the whole account waits, and is then probed with one request. */
  | { type: "deferred"; reason: string; afterMs: number; cause?: "network" | "provider" }
  | { type: "ambiguous"; reason: string }
);

/** A step that failed, and will be retried. */
export interface Setback {
  type: "setback";
  reason: string;
  afterMs: number;
  cause?: WaitCause;
  /** The provider said, under the job's own key, that the work or its result is not there, or gave a bad link. */
  miss?: boolean;
  /**
   * The fingerprint of a key, other than the job's own, under which the provider repeatedly cannot find it.
   */
  barKey?: string;
}

type StepEvent =
  | { type: "checkpointed"; prepared: unknown }
  | { type: "invoiced"; prepared: unknown; payment: Payment; afterMs: number }
  | { type: "prepared"; prepared: unknown; paid?: boolean }
  | { type: "sending"; byRow?: boolean }
  | { type: "found"; handle: Handle; notices?: string[] }
  | { type: "searched"; searching: boolean; afterMs: number | undefined }
  | ({ type: "progressed"; afterMs: number } & Progress)
  /** The ledger fills in `holder`, with one that has yet to settle. */
  | { type: "awaited"; holder?: string; afterMs: number }
  | ({ type: "generated"; result: unknown } & JobUpdate)
  | { type: "cancelAnswered"; answer: "sent" | "declined"; notices?: string[] }
  | { type: "tookOver"; lease: string }
  | { type: "named"; file: SavedFile }
  | ({ type: "collected"; copies: number; result?: unknown; error?: string; cancelled?: boolean } & JobUpdate)
  /** A journal has been kept. `billedRows` may have cost money, and the job's other rows have not. */
  | ({ type: "journalKept"; billedRows: number } & JobUpdate)
  /** A group's outputs are written, and it is about to order another round. */
  | ({ type: "tallied" } & JobUpdate)
  /** The start and the end of writing the outputs of a group that is still running. */
  | { type: "refreshing" }
  | { type: "refreshed"; refreshMs: number }
  | { type: "held"; reason: string; hold: Hold; afterMs: number }
  | { type: "stillHeld"; afterMs: number }
  | { type: "lapsed" }
  | { type: "withheld"; reason: string }
  | ({ type: "ended"; haltsGroup?: boolean } & Ending)
  /** The provider calls the work finished, and has kept failing to hand over its result. */
  | { type: "gaveUp"; reason: string }
  /** `unpublished` is the path of a file that was named there and never moved into place. */
  | { type: "destinationDropped"; destination: Destination; unpublished?: string; notices: string[] }
  | Setback
  | { type: "released" };

type UserEvent =
  | { type: "cancel" }
  | { type: "refresh" }
  | { type: "redirected"; destination: Destination }
  | ({ type: "amended"; handle?: Handle } & JobUpdate);

type GroupEvent =
  | { type: "unheld" }
  | { type: "halted"; reason: string }
  | { type: "membersChanged"; settled: boolean; billedRound: number | undefined }
  /** One of its members has settled, and others have not. */
  | { type: "outdated" }
  | { type: "resumed"; allowance?: Allowance }
  /** A further round, which a call or the group's own workflow has ordered. */
  | { type: "retried" }
  | { type: "continued"; units: number };

export type JobEvent = SendOutcome | StepEvent | UserEvent | GroupEvent;

export function isSendOutcome(event: JobEvent): event is SendOutcome {
  return ["accepted", "delivered", "refused", "deferred", "ambiguous"].includes(event.type);
}

export const SENDER_STOPPED = "The process that was sending it stopped before the provider answered.";
