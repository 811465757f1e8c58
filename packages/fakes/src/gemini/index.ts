export { answerFor, embeddingFor, jsonAnswerFor } from "./answers.ts";
export type { Batch, BatchEnd, BatchState } from "./batch.ts";
export { quotaFault } from "./errors.ts";
export { type GeminiFake, startGemini } from "./fake.ts";
export type { StoredFile } from "./file-store.ts";
export { imageFor } from "./images.ts";
export type { GeminiOptions, Outcome, Row } from "./options.ts";
export type { GeminiCharge } from "./project.ts";
