import type { Provider } from "@longhaul/contracts";
import { sats4ai } from "./provider.ts";

export { catalog, JOB_TYPES, PAID_TOOLS, type PaidTool } from "./catalog.ts";
export { describeRefund, failureFields, type Refund, refundOf } from "./failure.ts";
export { getPricing, listServiceModels } from "./models.ts";
export { checkPayment, createInvoice, requestRefund } from "./payment.ts";
export { receiptOf, sats4ai, sendConfirmation } from "./provider.ts";
export { callFree, callOnce } from "./rpc.ts";
export { type Invoice, type PaidCall, type PaymentId, readSats4aiJob, type Ticket } from "./stored.ts";

export const providers: readonly Provider[] = [sats4ai];
