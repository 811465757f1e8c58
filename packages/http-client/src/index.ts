export { HttpClient } from "./client.ts";
export { DownloadError, TransportError } from "./errors.ts";
export { backoffMs } from "./retry.ts";
export type {
  DownloadRequest,
  DownloadResult,
  FormFile,
  HttpClientOptions,
  HttpRequest,
  HttpResponse,
  SendHook,
  StreamedBody,
} from "./types.ts";
