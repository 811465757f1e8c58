import type { Provider } from "@longhaul/contracts";
import { sats4ai } from "./provider.ts";

export { catalog, JOB_TYPES, PAID_TOOLS, type PaidTool } from "./catalog.ts";
export { describeRefund, failureFields, type Refund, refundOf } from "./failure.ts";
export { checkPayment, createInvoice, type Invoice, type PaymentId } from "./payment.ts";
export { type PaidCall, receiptOf, sats4ai } from "./provider.ts";
export { callFree, callOnce } from "./rpc.ts";
export type { Ticket } from "./status.ts";

export const providers: readonly Provider[] = [sats4ai];
