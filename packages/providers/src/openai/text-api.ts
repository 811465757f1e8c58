import { LonghaulError } from "@longhaul/contracts";
import { fieldsOf } from "../json-schema/fields.ts";
import { describesObject } from "../json-schema/rewrite.ts";
import type { TextApi } from "../text/api.ts";
import { DEFAULT_OUTPUT_TOKENS } from "../text/tokens.ts";
import { send } from "./api.ts";
import { openAiCatalog } from "./catalog.ts";
import { CHAT_URL, chatFiles, chatRequest, readChatReply } from "./chat.ts";
import { openAi } from "./service.ts";

export const openAiApi: TextApi = {
  service: openAi,
  catalog: openAiCatalog,
  defaultOutputTokens: DEFAULT_OUTPUT_TOKENS,
  highestTemperature: 2,
  files: chatFiles,

  checkSchema(schema) {
    if (describesObject(schema) || fieldsOf(schema).length > 0) return;
    throw new LonghaulError("OpenAI takes only a schema that describes an object", {
      remedy: 'Put it under a field, like {"type":"object","properties":{"answer":…},"required":["answer"]}',
    });
  },

  encode(request, { models }) {
    const { model, maxOutputTokens, temperature } = request;
    const withoutReasoning =
      temperature !== undefined && models.lookUp(openAiCatalog, model)?.temperature === "without-reasoning";
    return {
      ...chatRequest(request),
      max_completion_tokens: maxOutputTokens,
      reasoning_effort: withoutReasoning ? "none" : undefined,
    };
  },

  decode: readChatReply,
  send: async (_model, content, call) => (await send(call, { ...content, url: CHAT_URL })).json,
};
