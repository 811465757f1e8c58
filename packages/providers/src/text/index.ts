export type { Attachment, TextReply, TextRequest } from "./request.ts";
