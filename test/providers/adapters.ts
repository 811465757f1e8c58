// How to buy from each adapter, and how to make its fake end the work badly. An ending is a function that spoils the
// fake, with a pattern for the reason that the user has to be given, or else a sentence on why it cannot occur.

import { startAceData } from "@longhaul/fakes/acedata";
import { startAnthropic } from "@longhaul/fakes/anthropic";
import { startFal } from "@longhaul/fakes/fal";
import { startGemini } from "@longhaul/fakes/gemini";
import { startMinimax } from "@longhaul/fakes/minimax";
import { startCompatible, startOpenAi } from "@longhaul/fakes/openai";
import { startOpenAiImages } from "@longhaul/fakes/openai-images";
import { startOpenRouter } from "@longhaul/fakes/openrouter";
import { startReplicate } from "@longhaul/fakes/replicate";
import { startSats4Ai } from "@longhaul/fakes/sats4ai";
import { startVideosGateway } from "@longhaul/fakes/videos-gateway";
import { ALWAYS, model, reply, withoutPauses } from "./support.ts";

const WHY = "The kite is too red";
const TEXT = "upstream connect error";
const SMALL = { imageScale: 0.1 };
const NO_LINK = "Its result is in the reply to the paid request, so there is no link";

const always = (route, fault, reason) => ({ spoil: (fake) => fake.inject(route, fault, ALWAYS), reason });
/** Replaces these fields, at any depth, in the true reply. */
function changing(route, fields, reason) {
  const replace = (name, value) => (Object.hasOwn(fields, name) ? fields[name] : value);
  return always(
    route,
    { kind: "alter", change: (body) => JSON.parse(JSON.stringify(body, replace)) },
    reason,
  );
}
const answering = (outcome, reason) => ({
  spoil: (fake) => Object.assign(fake.options, { override: () => outcome }),
  reason,
});

/** Every purchase fails, and every poll has its true body under HTTP 500. */
function failingUnder500(tasksOf = (fake) => fake.tasks, reason = WHY) {
  function spoil(fake) {
    const tasks = tasksOf(fake);
    fake.decideFaults(({ route }) => {
      if (route !== "poll") return undefined;
      for (const { id } of tasks.all()) tasks.fail(id, WHY);
      return { kind: "alter", status: 500 };
    });
  }
  return { spoil, reason };
}

const deadLink = always("download", reply(500, { error: { message: WHY } }, withoutPauses), WHY);
const linkedMedia = {
  verdict: failingUnder500(),
  impostor: always("download", reply(200, TEXT, { "content-type": "video/mp4" }), TEXT),
  deadLink,
};
const linkedLines = {
  empty: always("download", reply(200, ""), /no (readable )?(line|result)/),
  impostor: always("download", reply(200, TEXT), "other than the batch's results"),
  deadLink,
};
const geminiBatch = {
  start: () => startGemini(SMALL),
  ...linkedLines,
  verdict: {
    spoil(fake) {
      fake.options.batchEnd = "FAILED";
      fake.inject("poll", { kind: "alter", status: 500 }, ALWAYS);
    },
    reason: "internal error",
  },
};

const refusal = always("submit", reply(400, { error: { message: WHY } }), WHY);
const SCHEMA = { type: "object", properties: { score: { type: "integer" } }, required: ["score"] };
const question = { prompt: "a kite", schema: SCHEMA };
const directText = {
  verdict: refusal,
  empty: answering({ answer: "" }, "no text"),
  impostor: answering({ answer: TEXT }, "not JSON"),
  deadLink: NO_LINK,
};

const base64 = Buffer.from(TEXT).toString("base64");
const openAiImages = (flavour) => ({
  start: () => startOpenAiImages({ ...SMALL, flavour }),
  call: ["mcp-imagen-batch", "generate_image", { prompt: "a kite", provider: flavour }],
  verdict: refusal,
  empty: changing("submit", { data: [] }, "without an image"),
  impostor: changing("submit", { b64_json: base64 }, TEXT),
  deadLink: {
    ...deadLink,
    spoil(fake) {
      fake.options.replyWith = "url";
      deadLink.spoil(fake);
    },
  },
});

const video = (app, args) => [`mcp-${app}`, `${app}_generate_video`, { prompt: "a kite", ...args }];
const aceData = (call) => ({
  start: startAceData,
  call,
  ...linkedMedia,
  empty: changing("poll", { video_url: "" }, "gives no video"),
});
const ownContent = { ...linkedMedia, empty: always("download", reply(200, ""), "empty file") };
const sheet = (args) => [
  "mcp-gemini-batch",
  "batch_process",
  { inputFile: "rows.csv", prompt: "{{text}}", ...args },
];
const table = (model) => [
  "mcp-jobs",
  "run_table",
  { inputFile: "rows.csv", steps: [{ name: "tone", model, mode: "batch", input: { prompt: "{{text}}" } }] },
];

export const ADAPTERS = {
  "minimax-v2": {
    start: startMinimax,
    call: video("hailuo"),
    ...linkedMedia,
    empty: changing("poll", { content: {} }, "gives no video"),
  },
  "minimax-v1": {
    start: startMinimax,
    call: video("hailuo", { model: "MiniMax-Hailuo-2.3" }),
    ...linkedMedia,
    empty: changing("poll", { file_id: "" }, "gives no video"),
  },
  "acedata-hailuo": aceData(video("hailuo")),
  "acedata-minimax": aceData(video("hailuo", { model: "MiniMax-H3" })),
  "acedata-sora": aceData(video("sora")),
  "videos-gateway": { start: startVideosGateway, call: video("sora"), ...ownContent },
  openrouter: { start: startOpenRouter, call: video("sora"), ...ownContent },
  "fal-queue": {
    start: startFal,
    call: model("fal", "demo/sketch/fast"),
    ...linkedMedia,
    empty: changing("result", { images: [] }, "no result"),
  },
  "replicate-v1": {
    start: startReplicate,
    call: model("replicate", "demo/sketch"),
    ...linkedMedia,
    empty: changing("poll", { output: null }, "no result"),
  },
  sats4ai: {
    start: () => startSats4Ai({ autoPay: true }),
    call: ["mcp-jobs", "generate_video", { prompt: "a kite", duration: 5 }],
    ...linkedMedia,
    empty: changing("result", { text: '{"videoUrl":"","duration":5}' }, "no result"),
  },
  "minimax-speech": {
    start: startMinimax,
    call: model("minimax", "speech-2.8-hd", { text: "a kite" }),
    verdict: always("submit", reply(400, { base_resp: { status_code: 1026, status_msg: WHY } }), WHY),
    empty: changing("submit", { audio: "" }, "could not be read"),
    impostor: changing("submit", { audio: Buffer.from(TEXT).toString("hex") }, TEXT),
    deadLink: NO_LINK,
  },

  "gemini-images-v1beta": {
    start: () => startGemini(SMALL),
    call: ["mcp-imagen-batch", "generate_image", { prompt: "a kite" }],
    verdict: refusal,
    empty: changing("submit", { parts: [] }, "without an image"),
    impostor: answering({ image: Buffer.from(TEXT), mimeType: "image/png" }, TEXT),
    deadLink: NO_LINK,
  },
  "gemini-image-batches-v1beta": {
    ...geminiBatch,
    call: ["mcp-imagen-batch", "start_image_batch", { prompts: ["a kite"], economy: true }],
    impostor: answering({ image: Buffer.from(TEXT), mimeType: "image/png" }, TEXT),
  },
  "openai-images-v1": openAiImages("openai"),
  "nexos-images-v1": openAiImages("nexos"),

  "gemini-batch-v1beta": { ...geminiBatch, call: sheet() },
  "gemini-file-batch-v1beta": { ...geminiBatch, call: sheet({ attach: ["photo"] }) },
  "gemini-text-batch-v1beta": { ...geminiBatch, call: table("gemini-3.5-flash-lite") },
  "openai-chat-batch-v1": {
    start: startOpenAi,
    call: table("gpt-6-luna"),
    ...linkedLines,
    verdict: failingUnder500((fake) => fake.batches),
    empty: changing("poll", { output_file_id: null }, "names no file"),
  },
  "anthropic-message-batches-v1": {
    start: startAnthropic,
    call: table("claude-haiku-5-5"),
    ...linkedLines,
    // A batch has no failed state there: it ends, with its rows unanswered.
    verdict: failingUnder500((fake) => fake.batches, /ended the batch/),
  },

  "gemini-direct-v1beta": {
    start: startGemini,
    call: sheet({ mode: "now", responseSchema: SCHEMA }),
    ...directText,
  },
  "gemini-text-v1beta": {
    start: startGemini,
    call: model("gemini", "gemini-3.5-flash-lite", question),
    ...directText,
  },
  "openai-chat-v1": { start: startOpenAi, call: model("openai", "gpt-6-luna", question), ...directText },
  "anthropic-messages-v1": {
    start: startAnthropic,
    call: model("anthropic", "claude-haiku-5-5", question),
    ...directText,
  },
  "compatible-chat-v1": {
    start: startCompatible,
    call: model("compatible", "llama4", question),
    ...directText,
  },
};
