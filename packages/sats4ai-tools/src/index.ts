export { buy, TERMS } from "./buy.ts";
export { fileFor, labelOf } from "./files.ts";
export { invoiceFields } from "./invoice.ts";
export { invoiceCommand } from "./invoice-command.ts";
export { createPayment, findPayment } from "./payments.ts";
export { confirmCall, toE164 } from "./phone-calls.ts";
export { replySchema, sats4aiReply, unspentPayment, withSats4aiVocabulary } from "./reply.ts";
