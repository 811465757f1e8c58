export {
  DownloadError,
  type DownloadRequest,
  type DownloadResult,
  type FormFile,
  type HttpRequest,
  type HttpResponse,
  type SendHook,
  type StreamedBody,
  TransportError,
} from "@longhaul/contracts";
export { HttpClient } from "./client.ts";
export { backoffMs } from "./retry.ts";
export type { HttpClientOptions } from "./types.ts";
