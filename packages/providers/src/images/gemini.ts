import { excerpt, type Job, readStored } from "@longhaul/contracts";
import { z } from "zod";
import {
  answerParts,
  answerText,
  callApi,
  type GenerateReply,
  gemini,
  generateReply,
  modelUrl,
  type Part,
  shortfallOf,
} from "../gemini/index.ts";
import { DEFAULT_GEMINI_IMAGE_MODEL, geminiImageCatalog } from "./catalog.ts";
import { correctedUsd, imageTariff, listPrice } from "./gemini-prices.ts";
import { bodyMaker, translateForGemini } from "./gemini-request.ts";
import { base64Image, IMAGE_LIMITS, IMAGE_REPLY, type ImageProvider, imageRequest } from "./request.ts";

const QUOTED_CHARACTERS = 200;
const ONLY_A_DRAFT = "Gemini marked the only image in a reply as a draft, and it was saved all the same.";

/** One image a request, in the reply. */
export const geminiImages: ImageProvider = {
  name: "gemini-images-v1beta",
  service: gemini,
  catalog: geminiImageCatalog,
  family: /^(models\/)?(gemini|imagen)-/i,
  limits: IMAGE_LIMITS,
  submitsThroughHttp: true,
  stored: { request: imageRequest },
  defaultModel: () => DEFAULT_GEMINI_IMAGE_MODEL,

  quote(draft, { models }) {
    const { settings, notices } = translateForGemini(draft, models);
    const request = { ...settings, prompt: draft.prompt };
    const price = listPrice(imageTariff(settings, "direct", models));
    return { request, model: settings.model, usd: price.usd, notices: [...notices, ...price.notices] };
  },

  async submit({ request }, call) {
    const tariff = imageTariff(request, "direct", call.models);
    const json = (await bodyMaker(request, call.inputs))(request.prompt);
    const url = modelUrl(request.model, "generateContent");
    const reply = await callApi(call, { url, json, ...IMAGE_REPLY }, generateReply);
    const facts = { totalTokens: reply.usageMetadata?.totalTokenCount };
    const found = imageIn(reply);
    const usd = correctedUsd(tariff.billedUsd(reply, "base64" in found), tariff.listUsd);
    return "reason" in found
      ? { state: "failed", reason: found.reason, facts, usd }
      : { state: "delivered", outputs: [base64Image(found.base64)], facts, usd, notices: found.notices };
  },
};

const imageFacts = z.object({ totalTokens: z.number().optional() });

/** The tokens that Gemini counted for a job's image. Zero until it has answered. */
export function totalTokensOf({ facts }: Job): number {
  return readStored(imageFacts, facts, "facts").totalTokens ?? 0;
}

/** The reply's last image (earlier ones are drafts), or the reason why a successful reply has none. */
export function imageIn(reply: GenerateReply): { base64: string; notices?: string[] } | { reason: string } {
  const base64 = lastImage(answerParts(reply));
  if (base64) return { base64 };
  // Gemini sometimes marks its only image as a thought, and bills it. One that it then blocked is not taken.
  const draft = !shortfallOf(reply) && lastImage(reply.candidates?.[0]?.content?.parts ?? []);
  if (draft) return { base64: draft, notices: [ONLY_A_DRAFT] };
  const words = excerpt(answerText(reply).trim(), QUOTED_CHARACTERS);
  const why =
    shortfallOf(reply)?.reason ?? `Gemini answered ${words ? "with text and " : ""}without an image`;
  return { reason: words ? `${why}: ${JSON.stringify(words)}` : `${why}.` };
}

function lastImage(parts: readonly Part[]): string | undefined {
  return parts.findLast(({ inlineData }) => inlineData?.data)?.inlineData?.data;
}
