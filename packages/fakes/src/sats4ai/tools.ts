import type { RouteName } from "../kit/index.ts";
import { MODELS, modelPricing } from "./catalog.ts";
import { Failure, parseArguments } from "./failure.ts";
import type { Jobs } from "./jobs.ts";
import type { Payments } from "./payments.ts";
import type { Tool } from "./rpc.ts";
import { FREE_SCHEMAS, type FreeArguments, type FreeTool, PAID_SCHEMAS, PAID_TOOLS } from "./schemas.ts";

export interface PlannedFailure {
  /** An `error_code`, such as "RATE_LIMITED", "CONTENT_FILTERED" or "L402_UPSTREAM_FAILED". */
  code: string;
  message?: string;
  /** The call uses up its payment and gets a refund link. Otherwise the payment stays good. */
  refund?: boolean;
}

/** The tools that the endpoint answers. A paid call takes the first of `planned`, if any, as its fate. */
export function defineTools(payments: Payments, jobs: Jobs, planned: PlannedFailure[]): Tool[] {
  const paid = PAID_TOOLS.map((name) => ({
    name,
    step: "submit",
    call(raw: unknown): object {
      const args = parseArguments(PAID_SCHEMAS[name], raw);
      const failure = planned.shift();
      if (!failure) return jobs.start(payments.spend(name, args), args);
      const refund = failure.refund ? payments.refund(payments.spend(name, args)) : undefined;
      throw new Failure(failure.code, failure.message ?? "The request failed", refund);
    },
  }));
  return [
    ...paid,
    free("create_payment", "payment", (order) => payments.create(order)),
    free("check_payment_status", "payment-status", ({ paymentId }) => payments.status(paymentId)),
    free("request_refund", "refund", ({ paymentId }) => payments.requestRefund(paymentId)),
    free("confirm_ai_call", "confirm", (args) => jobs.confirmCall(args)),
    free("check_job_status", "poll", (job) => jobs.status(job)),
    free("get_job_result", "result", (job) => jobs.result(job)),
    free("await_result", "await", (job, streaming) => jobs.awaitResult(job, streaming)),
    free("list_models", "models", ({ category }) =>
      MODELS.filter((model) => !category || model.category === category),
    ),
    free("get_model_pricing", "models", ({ modelId }) => modelPricing(modelId)),
  ];
}

function free<Name extends FreeTool>(
  name: Name,
  step: RouteName,
  handle: (args: FreeArguments<Name>, streaming: boolean) => object | Promise<object>,
): Tool {
  return {
    name,
    step,
    call: (args, streaming) =>
      handle(parseArguments(FREE_SCHEMAS[name], args) as FreeArguments<Name>, streaming),
  };
}
