export type Spent = "no" | "maybe" | "yes";

export interface ErrorDetails {
  remedy?: string;
  /** Whether money left the user's account. Default: it did not. */
  spent?: Spent;
  jobId?: string;
  cause?: unknown;
  /** Whether it may pass by itself, as when the ledger is out of reach. Work then waits, and does not fail. */
  mayPass?: boolean;
}

/** A failure that the user can understand and act on. Anything else that is thrown is a fault of ours. */
export class LonghaulError extends Error {
  readonly remedy: string | undefined;
  readonly spent: Spent;
  readonly jobId: string | undefined;
  readonly mayPass: boolean;

  constructor(message: string, details: ErrorDetails = {}) {
    super(message, { cause: details.cause });
    this.name = new.target.name;
    this.remedy = details.remedy;
    this.spent = details.spent ?? "no";
    this.jobId = details.jobId;
    this.mayPass = details.mayPass ?? false;
  }
}

/** Work that its provider calls finished gave nothing usable, and would not if it were fetched again. */
export class ResultError extends LonghaulError {}

/** What happened, followed by the remedy where there is one. */
export function explain(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  const remedy = error instanceof LonghaulError ? error.remedy : undefined;
  return [message, remedy].flatMap((part) => (part ? asSentence(part) : [])).join(" ");
}

function asSentence(text: string): string {
  return /[.!?]$/.test(text.trimEnd()) ? text.trimEnd() : `${text.trimEnd()}.`;
}

/** The code of a system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}
