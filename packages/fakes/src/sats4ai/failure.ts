import { z } from "zod";

export interface Refund {
  charge_id: number;
  refund_amount: number;
  lnurl_withdraw: string;
  status: "pending" | "claimed" | "expired";
}

export interface FailureFields {
  error_code: string;
  suggestion: string;
  retry_after_seconds?: number;
  refund?: Refund;
}

const RETRY_AFTER_SECONDS: Record<string, number> = { TIMEOUT: 20, RATE_LIMITED: 10 };

/** The service's "no". It has the same fields whichever way it reaches the client. */
export class Failure extends Error {
  readonly fields: FailureFields;

  constructor(code: string, message: string, refund?: Refund) {
    super(message);
    this.fields = {
      error_code: code,
      suggestion: refund ? "Claim the refund within 30 days." : "See get_error_codes.",
      retry_after_seconds: RETRY_AFTER_SECONDS[code],
      refund,
    };
  }

  toJSON(): FailureFields & { error: string } {
    return { error: this.message, ...this.fields };
  }
}

export function parseArguments<Schema extends z.ZodType>(schema: Schema, args: unknown): z.output<Schema> {
  const parsed = schema.safeParse(args);
  if (!parsed.success) throw new Failure("INVALID_INPUT", z.prettifyError(parsed.error));
  return parsed.data;
}
