/**
 * The engine's waits, in milliseconds. Every other pause is a multiple of one of these, so that all can be
 * shortened.
 */
export interface Waits {
  /** How long a crashed process's jobs stay leased to it. */
  leaseMs: number;
  /** The first pause after a failure. It doubles from there. */
  backoffMs: number;
  /** How long a call waits for the provider's first answer. */
  receiptMs: number;
  /** How long a background runner stays after its last job. */
  lingerMs: number;
  /** How long an order may stand still before its unsent work lapses. */
  lapseMs: number;
}

export const DEFAULT_WAITS: Waits = {
  leaseMs: 10_000,
  backoffMs: 500,
  receiptMs: 10_000,
  lingerMs: 20_000,
  lapseMs: 3 * 24 * 60 * 60_000,
};

/** However long a provider asks us to stay away, or keeps failing, it is tried again within the hour. */
export const LONGEST_PAUSE_MS = 60 * 60_000;

/** A minute by default. */
export function longestBackoffMs({ backoffMs }: Waits): number {
  return 120 * backoffMs;
}

/**
 * How long a member rests while it waits for another job. That job wakes it by settling, so this is for one that an
 * older version settles, or that settles while the member is locked. Two minutes by default.
 */
export function waiterRestMs({ backoffMs }: Waits): number {
  return 240 * backoffMs;
}

/** How often a process looks at the ledger when nothing wakes it. Two seconds by default. */
export function idleMs({ leaseMs }: Waits): number {
  return leaseMs / 5;
}
