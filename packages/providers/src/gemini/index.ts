import type { Provider } from "@longhaul/contracts";
import { geminiDirect } from "./direct.ts";
import { geminiBatch, geminiFileBatch } from "./text-batch.ts";

export { type Fields, isFields } from "../json.ts";
export { type Line, lineRuns, linesOf } from "../lines.ts";
export { unlessMissing } from "../tolerance.ts";
export { callApi, modelUrl } from "./api.ts";
export { uploadsReferredTo } from "./attachment.ts";
export {
  type BatchFacts,
  type BatchProvider,
  type BatchRequest,
  batchFactsOf,
  batchRequest,
  batchTransport,
} from "./batch-transport.ts";
export {
  DEFAULT_MODELS,
  type GeminiModel,
  geminiCatalog,
  type Tariff,
  type Tokens,
  tariffOf,
} from "./catalog.ts";
export { type ChatReply, quoteChat, type Turn } from "./chat.ts";
export { geminiDirect, isDirect, quoteDirect } from "./direct.ts";
export {
  DEFAULT_TASK,
  type EmbedRequest,
  TASK_TYPES,
  TASKS,
  type TaskType,
  toEmbedRequest,
  vectorOf,
  withTask,
} from "./embedding.ts";
export {
  asAttachment,
  deleteFile,
  fileNameOf,
  getFile,
  hasExpired,
  isUploadReference,
  listFiles,
  type RemoteFile,
  readinessOf,
} from "./files.ts";
export {
  type GenerateRequest,
  ignoredSettings,
  isRequestField,
  toGenerateRequest,
} from "./generate-request.ts";
export type { Content } from "./message.ts";
export { chooseModel, liveModels } from "./model.ts";
export { deleteBatch } from "./operation.ts";
export {
  answerParts,
  answerText,
  type GenerateReply,
  generateReply,
  type Part,
  shortfallOf,
} from "./reply.ts";
export {
  type BatchResult,
  discardUpload,
  downloadResults,
  parseResultLine,
  type ResultLine,
} from "./results.ts";
export { gemini } from "./service.ts";
export { type EmbeddingTask, embeddingTask, type RowTask, type TextTask, textTask } from "./task.ts";
export {
  geminiBatch,
  geminiFileBatch,
  type OutputFacts,
  quoteTextBatch,
  type TextBatchDraft,
} from "./text-batch.ts";
export { type Answer, type DecodedAnswer, type RowRequest, type TextCodec, textCodec } from "./text-codec.ts";
export { ASSUMED_ANSWER_TOKENS, estimateTokens, mostTokens, tokensUsed } from "./tokens.ts";
export { type Upload, type UploadSession, uploadFile } from "./upload.ts";

export const providers: readonly Provider[] = [geminiBatch, geminiFileBatch, geminiDirect];

export {
  type AttachedFile,
  attachedTokensIn,
  attachedWeight,
  checkRowSize,
  LARGEST_FILE_BYTES,
} from "./attached-files.ts";
