import type { ErrorDetails, JobReport } from "@longhaul/contracts";
import type { Dependencies } from "../dependencies.ts";
import type { Notifier } from "../notifier.ts";

export interface WaitProgress {
  /** Jobs settled so far, with fractions for those under way. */
  done: number;
  total: number;
}

/** A wait that has yet to end, in a form that can be stored. */
export interface Wait {
  ids: string[];
  until: "all" | "any";
}

/** Who is asking, for the length of one tool call. */
export interface Caller {
  owner: string;
  server: string;
  /** Ends a wait, and never a job. */
  signal: AbortSignal;
  /** When every wait must end, by `performance.now()`. It is brought forward when the process drains. */
  deadline: number;
  /** What this caller calls `maxCostUsd`, for advice that names it. */
  ceilingName?: string;
  /** Copies a file once, however many rows name it. Only for a caller that lasts one call. */
  copiesFilesOnce?: boolean;
  /** Whether a person can be asked for consent. */
  canAsk?: boolean;
  /** The `quoteId` of what that person has agreed to. */
  consentedTo?: string;
  onProgress?(progress: WaitProgress): void;
  /** Is told of each report that is made for this caller. */
  onReport?(report: JobReport): void;
  /** For a caller that can wait on its own with no time limit. It is handed each wait that would block. */
  deferWait?(wait: Wait): void;
}

export type Outlay = Pick<ErrorDetails, "spent" | "jobId">;

export interface DeskContext {
  deps: Dependencies;
  caller: Caller;
  /** Fires when this process's runner, or a background runner, has recorded a step. */
  stepped: Notifier;
  wakeRunner(): void;
  /** Set once this call has paid, or has ordered something that will be paid for. */
  outlay?: Outlay;
}
