import type { Reply } from "./reply.ts";
import type { FakeRequest } from "./request.ts";

/** How a provider words the faults that differ most from one to the next. */
export interface Refusals {
  /** Default: its error for a 529. */
  overload(request: FakeRequest): Reply;
  /** Default: its error for a 402. `code` picks one of several such replies. */
  noCredit(request: FakeRequest, code: string | number | undefined): Reply;
  /** Default: `noCredit`. */
  zeroQuota(request: FakeRequest): Reply;
  /** The error for work that was charged, which must not say that it was not. Default: its error for the status. */
  afterCharge(request: FakeRequest, status: number): Reply;
}

export type ErrorReply = (status: number, message: string, request: FakeRequest) => Reply;

export function withDefaults(own: Partial<Refusals> | undefined, error: ErrorReply): Refusals {
  const refusals: Refusals = {
    overload: (request) => error(529, "Overloaded", request),
    noCredit: (request) => error(402, "Insufficient credit", request),
    zeroQuota: (request) => refusals.noCredit(request, undefined),
    afterCharge: (request, status) => error(status, "Internal error", request),
    ...own,
  };
  return refusals;
}
