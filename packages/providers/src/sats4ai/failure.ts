import {
  type Connection,
  DAY_MS,
  excerpt,
  faultOfStatus,
  type JobUpdate,
  ProviderError,
  type ProviderFault,
} from "@longhaul/contracts";
import { z } from "zod";
import { PHRASES } from "../phrases/index.ts";
import { lenient } from "../tolerance.ts";

const CLAIM_DAYS = 30;

const refundFields = z.object({
  lnurl_withdraw: z.string().min(1).max(2_000),
  refund_amount: lenient(z.number()),
  status: lenient(z.string().max(40)),
});

/** The same fields come in a JSON-RPC error, in a result marked as an error, and in a failed status. */
export const failureFields = z.object({
  error: lenient(
    z.union([z.string(), z.object({ message: z.string() }).transform(({ message }) => message)]),
  ),
  errorMessage: lenient(z.string()),
  message: lenient(z.string()),
  error_code: lenient(z.string()),
  suggestion: lenient(z.string()),
  retry_after_seconds: lenient(z.number()),
  refund: lenient(refundFields),
});

export type FailureFields = z.output<typeof failureFields>;

export const refundSchema = refundFields.extend({ claimBy: z.string() });
export type Refund = z.output<typeof refundSchema>;

const AFTER_PAYMENT =
  /^(L402_UPSTREAM_FAILED|L402_REFUND_ISSUED|BOOK_QUALITY_CHECK_FAILED|OUTPUT_DURATION_INSANE|CONTENT_FILTERED)$/;
const NO_SUCH = /not found|no such|unknown (job|request)|does not exist/i;

/** An error that the service itself reported. */
export class Failure extends ProviderError {
  readonly fields: FailureFields;
  /** Whether it says only that the service is busy or down. */
  readonly isPassing: boolean;

  constructor(connection: Connection, fields: FailureFields, status: number, retryAfterMs?: number) {
    const { retry_after_seconds: seconds, suggestion } = fields;
    const tooLarge =
      status === 413 ? "The file is too large for the service: make it smaller, or split it" : undefined;
    super(connection, faultOf(fields, status), reasonOf(fields, `HTTP ${status}`), {
      remedy: tooLarge ?? (suggestion && excerpt(withoutLinks(suggestion), 200)),
      retryAfterMs: seconds === undefined ? retryAfterMs : seconds * 1_000,
    });
    this.fields = fields;
    this.isPassing =
      !this.endsJob && (this.fault === "rate_limit" || status > 500 || fields.error_code === "TIMEOUT");
  }

  /** Whether the paid job itself has failed, as opposed to this one request. */
  get endsJob(): boolean {
    return this.fields.refund !== undefined || AFTER_PAYMENT.test(this.fields.error_code ?? "");
  }
}

function faultOf(fields: FailureFields, status: number): ProviderFault {
  const { error_code: code = "" } = fields;
  if (code === "RATE_LIMITED" || status === 429) return "rate_limit";
  if (status === 529) return "overloaded";
  if (code === "TIMEOUT" || code === "SERVICE_ERROR") return "unavailable";
  if (/NOT_FOUND/.test(code) || NO_SUCH.test(reasonOf(fields, ""))) return "not_found";
  if (code) return "rejected";
  return status < 300 ? "unavailable" : faultOfStatus(status);
}

export function reasonOf(
  { error, errorMessage, message, error_code: code }: FailureFields,
  fallback: string,
): string {
  return withoutLinks(
    `${excerpt(error ?? errorMessage ?? message ?? fallback, 300)}${code ? ` (${excerpt(code, 60)})` : ""}`,
  );
}

/** Reasons are logged, and whoever holds a refund link can claim it. */
function withoutLinks(text: string): string {
  return text.replace(/lnurl1\w+/gi, "[refund link]");
}

/** The deadline is counted from the purchase, since a job may have failed long before anyone looked. */
export function refundOf({ refund }: FailureFields, boughtAt = Date.now()): Refund | undefined {
  return (
    refund && { ...refund, claimBy: new Date(boughtAt + CLAIM_DAYS * DAY_MS).toISOString().slice(0, 10) }
  );
}

export function describeRefund({
  refund_amount: sats,
  lnurl_withdraw: link,
  status = "pending",
  claimBy,
}: Refund): string {
  const refund = sats === undefined ? "refund" : `refund of ${sats} sats`;
  return status === "pending"
    ? `Claim the ${refund} with a Lightning wallet by ${claimBy}: ${link}`
    : `The ${refund} is ${status}: ${link}`;
}

export function refundUpdate(refund: Refund | undefined): JobUpdate {
  if (refund) return { facts: { refund }, notices: [describeRefund(refund)] };
  return { notices: [`No refund link came with the failure, so ${PHRASES.requestRefund}.`] };
}
