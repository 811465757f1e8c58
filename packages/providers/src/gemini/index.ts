export { callApi, modelUrl, unlessMissing } from "./api.ts";
export { type BatchFacts, type BatchProvider, type BatchRequest, batchTransport } from "./batch-transport.ts";
export { deleteFile, fileNameOf, getFile, listFiles, type RemoteFile } from "./files.ts";
export { deleteBatch, listBatches } from "./operation.ts";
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
  linesOf,
  parseResultLine,
  type ResultLine,
} from "./results.ts";
export { gemini } from "./service.ts";
export { uploadFile } from "./upload.ts";
