import type { Call, Catalog, HttpRequest, Models, ResolvedModel, Service } from "@longhaul/contracts";
import type { FileRules } from "../attachments/rules.ts";
import type { JsonSchema } from "../json-schema/schema.ts";
import type { TextModel } from "./catalog.ts";
import type { TextRequest } from "./request.ts";
import type { Tokens } from "./tokens.ts";

/** A model's reply, before it is checked against the schema and priced. */
export interface Completion {
  text: string;
  /** Why the text is not a whole answer, if it was blocked or cut off. */
  problem?: string;
  tokens?: Tokens;
  /** The server's own figure for what it cost. */
  usd?: number;
}

export interface Encoding {
  batch: boolean;
  models: Models;
  /** Given for a direct call. */
  baseUrl?: string;
}

/** All that differs between vendors for one prompt. The direct and the batch adapter are both made from it. */
export interface TextApi {
  service: Service;
  catalog: Catalog<TextModel>;
  /** Default: the catalog's own `resolve`. */
  resolveModel?(name: string, models: Models): ResolvedModel<TextModel>;
  /** The output limit of a request that states none. Absent where no figure suits every model. */
  defaultOutputTokens?: number;
  /** Absent where the API takes no temperature. */
  highestTemperature?: number;
  files: FileRules;
  /** Throws a `LonghaulError` for a schema that the vendor cannot be given. */
  checkSchema?(schema: JsonSchema): unknown;
  /** The request as the vendor takes it, with `FILE_DATA` in place of the bytes of each stored file. */
  encode(request: TextRequest, encoding: Encoding): object;
  /** Returns undefined for a reply that cannot be read. */
  decode(reply: unknown): Completion | undefined;
  /** Makes the paid request, and returns the body of its reply. Throws a `ProviderError` for a failing status. */
  send(model: string, content: Omit<HttpRequest, "url">, call: Call): Promise<unknown>;
}
