// Each API's streamed reply and the few fields of its request that a script needs.
import { z } from "zod";
import type { ModelApi } from "./model.ts";

const Texts = z.union([
  z.string(),
  z
    .array(z.object({ text: z.string().default("") }))
    .transform((parts) => parts.map(({ text }) => text).join("\n")),
]);
const Named = z.object({ name: z.string() });

const Block = z.object({
  text: z.string().default(""),
  tool_use_id: z.string().optional(),
  content: Texts.default(""),
});
const MessagesRequest = z.object({
  tools: z.array(Named).default([]),
  messages: z.array(
    z.object({ content: z.union([z.array(Block), z.string().transform((text) => [Block.parse({ text })])]) }),
  ),
});

export const anthropicMessages: ModelApi = {
  path: /^\/v1\/messages(\?|$)/,
  read: (body) => {
    const { tools, messages } = MessagesRequest.parse(body);
    const blocks = messages.flatMap(({ content }) => content);
    return {
      tools: tools.map(({ name }) => name),
      // Claude Code lists them in a message, one on each line.
      deferred: blocks.flatMap(({ text }) => text.match(/^mcp__\S+$/gm) ?? []),
      resultOf: ({ id }) => blocks.find(({ tool_use_id }) => tool_use_id === id)?.content,
    };
  },
  write: (move) => {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const [content_block, delta, stop_reason] =
      typeof move === "string"
        ? [{ type: "text", text: "" }, { type: "text_delta", text: move }, "end_turn"]
        : [
            { type: "tool_use", id: move.id, name: move.name, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(move.args) },
            "tool_use",
          ];
    const id = `msg_${crypto.randomUUID()}`;
    return [
      {
        type: "message_start",
        message: { id, type: "message", role: "assistant", model: "scripted", content: [], usage },
      },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason }, usage },
      { type: "message_stop" },
    ];
  },
};

const ResponsesRequest = z.object({
  tools: z.array(z.object({ name: z.string().default(""), tools: z.array(Named).default([]) })).default([]),
  input: z.array(z.object({ call_id: z.string().optional(), output: Texts.optional() })),
});

/** A server's tools come in a namespace, and are named here as `<namespace>.<tool>`. */
export const openAiResponses: ModelApi = {
  path: /^\/v1\/responses$/,
  read: (body) => {
    const { tools, input } = ResponsesRequest.parse(body);
    return {
      tools: tools.flatMap((namespace) => namespace.tools.map(({ name }) => `${namespace.name}.${name}`)),
      deferred: [],
      resultOf: ({ id }) => input.findLast(({ call_id }) => call_id === id)?.output,
    };
  },
  write: (move) => {
    const item =
      typeof move === "string"
        ? { type: "message", role: "assistant", content: [{ type: "output_text", text: move }] }
        : {
            type: "function_call",
            call_id: move.id,
            namespace: move.name.split(".")[0],
            name: move.name.split(".")[1],
            arguments: JSON.stringify(move.args),
          };
    return [
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id: `resp_${crypto.randomUUID()}` } },
    ];
  },
};

const FunctionResponse = z.object({
  response: z.object({ output: z.string().optional(), error: z.string().optional() }),
});
const ContentRequest = z.object({
  tools: z.array(z.object({ functionDeclarations: z.array(Named).default([]) })).default([]),
  contents: z.array(
    z.object({ parts: z.array(z.object({ functionResponse: FunctionResponse.optional() })) }),
  ),
});

export const geminiContent: ModelApi = {
  path: /:streamGenerateContent/,
  read: (body) => {
    const { tools, contents } = ContentRequest.parse(body);
    const [latest] =
      contents.at(-1)?.parts.flatMap(({ functionResponse }) => functionResponse?.response ?? []) ?? [];
    return {
      tools: tools.flatMap(({ functionDeclarations }) => functionDeclarations.map(({ name }) => name)),
      deferred: [],
      resultOf: () => latest?.output ?? latest?.error,
    };
  },
  write: (move) => {
    const part = typeof move === "string" ? { text: move } : { functionCall: move };
    return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
  },
};
