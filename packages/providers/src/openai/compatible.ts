// Any server that speaks OpenAI's chat completions: Ollama, vLLM, llama.cpp, OpenRouter and their like.

import { bearer, type Call, type HttpResponse, type ProviderError, type Service } from "@longhaul/contracts";
import { z } from "zod";
import { instructionFor } from "../json-schema/answer.ts";
import type { TextApi } from "../text/api.ts";
import { textCatalog } from "../text/catalog.ts";
import { directAdapter } from "../text/direct.ts";
import type { TextVendor } from "../text/vendor.ts";
import { lenient } from "../tolerance.ts";
import { errorOf, listModels } from "./api.ts";
import { CHAT_URL, chatFiles, chatRequest, readChatReply } from "./chat.ts";

/** A local server answers few requests at once, and the time that the others wait counts against their limit. */
const IN_FLIGHT = 4;

const compatible: Service = {
  name: "compatible",
  title: "OpenAI-compatible server",
  key: { variable: "OPENAI_COMPATIBLE_API_KEY", optional: true, headers: bearer },
  url: { variable: "OPENAI_COMPATIBLE_BASE_URL" },
  check: async (connection) => `It answers, and lists ${(await listModels(connection)).length} models.`,
};

const errorInSuccess = z.lazy(() =>
  z.object({
    error: z.union([
      z.string().transform(() => ({ code: undefined })),
      z.object({ code: lenient(z.number()) }),
    ]),
    choices: z.array(z.unknown()).max(0).nullish(),
  }),
);

const api: TextApi = {
  service: compatible,
  catalog: textCatalog("compatible", []),
  // No default limit on the answer: vLLM refuses one that does not fit in the model's window.
  highestTemperature: 2,
  files: chatFiles,

  encode(request, { baseUrl }) {
    const { schema, maxOutputTokens } = request;
    // Some servers enforce a schema without showing it to the model, and some ignore it.
    const system = [request.system, schema && instructionFor(schema)].filter(Boolean).join("\n\n");
    const isOpenRouter = /(^|\.)openrouter\.ai$/.test(URL.parse(baseUrl ?? "")?.hostname ?? "");
    return {
      ...chatRequest({ ...request, system }),
      max_tokens: maxOutputTokens,
      // Without this, OpenRouter may choose an upstream that ignores the schema.
      provider: schema && isOpenRouter ? { require_parameters: true } : undefined,
    };
  },

  decode: readChatReply,

  async send(_model, content, call) {
    const response = await call.http.request({ ...content, url: CHAT_URL });
    if (!response.ok) throw refusal(response, call);
    // OpenRouter sends its status before the model has begun, and so reports a later failure under HTTP 200.
    const error = errorInSuccess.safeParse(response.json).data?.error;
    if (!error) return response.json;
    const { code = 500 } = error;
    throw code >= 400 && code < 500 && code !== 408
      ? refusal({ ...response, status: code }, call)
      : errorOf(call, response, { fault: "rejected" });
  },
};

function refusal(response: HttpResponse, call: Call): ProviderError {
  const { status, retryAfterMs } = response;
  // OpenRouter's 402 with a time to come back means that requests in flight have reserved the credit.
  if (status === 402 && retryAfterMs !== undefined)
    return errorOf(call, response, { fault: "rate_limit", remedy: undefined });
  return errorOf(call, response, status === 404 ? { fault: "model" } : undefined);
}

export const compatibleText: TextVendor = {
  direct: directAdapter("compatible-chat-v1", api, IN_FLIGHT),
  catalog: api.catalog,
  liveModels: async (call) => (await listModels(call)).map(({ id }) => id),
};
