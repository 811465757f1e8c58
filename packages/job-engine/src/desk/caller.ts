import type { Pulse } from "../pulse.ts";
import type { Workshop } from "../workshop.ts";

export interface WaitProgress {
  /** Jobs settled so far, with fractions for those under way. */
  done: number;
  total: number;
}

/** Who is asking, for the length of one tool call. */
export interface Caller {
  owner: string;
  server: string;
  /** Ends a wait, and never a job. */
  signal: AbortSignal;
  /** By `performance.now()`. Every wait is over by then. It comes forward when the process drains. */
  deadline: number;
  /** Whether a person can be asked for consent. */
  canAsk?: boolean;
  /** The `quoteId` of what that person has agreed to. */
  consentedTo?: string;
  onProgress?(progress: WaitProgress): void;
}

export interface DeskContext {
  workshop: Workshop;
  caller: Caller;
  /** Fires when this process's runner has recorded a step. */
  stepped: Pulse;
  wakeRunner(): void;
}
