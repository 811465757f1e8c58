import { lookupReply } from "./many-jobs.ts";

/** @deprecated Use `lookupReply`. */
export const findingsReply: typeof lookupReply = lookupReply;
