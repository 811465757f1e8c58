import { formatBytes, LonghaulError } from "@longhaul/contracts";
import { chunk } from "es-toolkit";
import { z } from "zod";
import { type BatchProvider, type BatchRequest, batchRequest, batchTransport } from "../gemini/index.ts";
import { geminiImageCatalog } from "./catalog.ts";
import { collectImages } from "./economy-results.ts";
import { bodyMaker, translateForGemini } from "./gemini-request.ts";
import { referenceBytes } from "./references.ts";
import { type ImageSettings, imageSettings } from "./request.ts";

/** A part's results are one file of some megabytes an image, so parts stay small. */
const IMAGES_IN_A_PART = 100;
const BYTES_IN_A_PART = 64e6;
/** Every row carries the references, and all rows are written before the call answers. */
const BYTES_IN_ALL = 500e6;

export interface KeyedPrompt {
  /** The image's number in its batch, as its file name starts: the row's key, and the saved file's role. */
  key: string;
  prompt: string;
}

export interface EconomyDraft {
  settings: ImageSettings;
  images: readonly KeyedPrompt[];
}

export type EconomyRequest = EconomyDraft & BatchRequest;

export const economyRequest = batchRequest.extend({
  settings: imageSettings,
  images: z.array(z.object({ key: z.string(), prompt: z.string() })),
});

/** Many images in one purchase, through Gemini's Batch API. */
export const economyImages: BatchProvider<EconomyDraft, EconomyRequest> = {
  ...batchTransport,
  name: "gemini-image-batches-v1beta",
  catalog: geminiImageCatalog,
  stored: { ...batchTransport.stored, request: economyRequest },

  async quote({ images, settings: asked }, { models, inputs }) {
    const { settings, entry, notices } = translateForGemini(asked, models);
    const bodyOf = await bodyMaker(settings, inputs);
    function* rows(): Generator<string> {
      for (const { key, prompt } of images) yield `${JSON.stringify({ key, request: bodyOf(prompt) })}\n`;
    }
    const input = await inputs.keep("images", rows());
    const { model } = settings;
    const each = entry?.usdPerEconomyImage?.[settings.size];
    return {
      request: { model, method: "batchGenerateContent", input, settings, images },
      model,
      units: images.length,
      usd: each === undefined ? undefined : each * images.length,
      notices,
    };
  },

  collect: (result, call) => collectImages(result, call.request?.images ?? [], call),
};

/** Splits a batch into purchases, by number and by bytes. */
export function inParts({ settings, images }: EconomyDraft): EconomyDraft[] {
  const longestPrompt = Math.max(...images.map(({ prompt }) => Buffer.byteLength(prompt)));
  const rowBytes = (referenceBytes(settings.references) * 4) / 3 + longestPrompt;
  if (rowBytes * images.length > BYTES_IN_ALL) {
    throw new LonghaulError(
      `Each image of an economy batch carries its references, ${formatBytes(rowBytes * images.length)} in all, and the limit is ${formatBytes(BYTES_IN_ALL)}`,
      { remedy: "Use smaller references, or fewer images in one batch" },
    );
  }
  const size = Math.max(1, Math.min(IMAGES_IN_A_PART, Math.floor(BYTES_IN_A_PART / rowBytes)));
  return chunk(images, size).map((part) => ({ settings, images: part }));
}
