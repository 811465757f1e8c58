import type { FormFile } from "@longhaul/contracts";
import { type Inputs, isSnapshot, LonghaulError, type Snapshot } from "@longhaul/contracts";
import { openAi } from "../openai/service.ts";
import { uploadName } from "../upload-name.ts";
import { DEFAULT_OPENAI_IMAGE_MODEL, FINEST_QUALITIES, openAiImageCatalog } from "./catalog.ts";
import { buyImage } from "./openai-api.ts";
import { estimateImage } from "./openai-prices.ts";
import { gptImageSize } from "./openai-sizes.ts";
import { COMMON_IMAGE_TYPES, checkReferences } from "./references.ts";
import {
  IMAGE_LIMITS,
  type ImageProvider,
  type ImageRequest,
  type ImageSettings,
  imageRequest,
} from "./request.ts";
import { changeNotice, normalized, readShape, unsupported } from "./shape.ts";

const GPT_IMAGE = /^(chat)?gpt-image/i;
const LONGEST_PROMPT = 32_000;
const REFERENCE_RULES = { types: COMMON_IMAGE_TYPES, most: 16, maxBytes: 50e6 };
const FROM_DALL_E = new Map([
  ["standard", "medium"],
  ["hd", "high"],
]);

type SentSettings = Pick<ImageSettings, "size" | "quality" | "style">;

/** OpenAI's Images API, or any server that speaks it. */
export const openAiImages: ImageProvider = {
  name: "openai-images-v1",
  service: openAi,
  catalog: openAiImageCatalog,
  family: GPT_IMAGE,
  limits: IMAGE_LIMITS,
  submitsThroughHttp: true,
  stored: { request: imageRequest },
  defaultModel: () => DEFAULT_OPENAI_IMAGE_MODEL,

  quote(draft, { models }) {
    const { prompt, references = [] } = draft;
    const { id: model, entry, notices } = models.resolve(openAiImageCatalog, draft.model);
    if (prompt.length > LONGEST_PROMPT) {
      throw new LonghaulError(`A prompt has ${prompt.length} characters, and OpenAI takes ${LONGEST_PROMPT}`);
    }
    checkReferences(references, REFERENCE_RULES);

    const sent = GPT_IMAGE.test(model)
      ? forGptImage({ ...draft, model }, entry?.qualities)
      : forOtherModel(draft);
    const shape = readShape(draft);
    const request = { model, prompt, references, ...sent };
    const price = estimateImage(request, entry);
    return {
      request,
      model,
      ...price,
      notices: [
        ...notices,
        ...changeNotice("size", shape.size, sent.size),
        ...changeNotice("aspect ratio", shape.aspectRatio, sent.size),
        ...changeNotice("quality", normalized(draft.quality), sent.quality),
        ...changeNotice("style", normalized(draft.style), sent.style),
        ...price.notices,
      ],
    };
  },

  async submit({ request: { references = [], model, prompt, size, quality, style } }, call) {
    const fields = { model, prompt, size, quality, style };
    const files = await Promise.all(references.filter(isSnapshot).map((each) => formFile(each, call.inputs)));
    const request =
      files.length === 0
        ? { url: "/images/generations", json: fields }
        : { url: "/images/edits", form: { ...fields, [files.length === 1 ? "image" : "image[]"]: files } };
    return buyImage(request, call.models.lookUp(openAiImageCatalog, model), call);
  },
};

function forGptImage(draft: ImageRequest, qualities = FINEST_QUALITIES): SentSettings {
  const asked = normalized(draft.quality) ?? "standard";
  const quality = FROM_DALL_E.get(asked) ?? asked;
  if (!qualities.includes(quality)) {
    throw unsupported(draft.model, "quality", asked, [...FROM_DALL_E.keys(), ...qualities]);
  }
  const shape = readShape(draft);
  const leftToModel =
    !shape.size && !shape.aspectRatio && (draft.references?.length || normalized(draft.size) === "auto");
  return { size: leftToModel ? "auto" : gptImageSize(shape), quality };
}

/** Nothing is known of what a compatible server's own model takes, so it gets what the caller wrote. */
function forOtherModel(draft: ImageRequest): SentSettings {
  const shape = readShape(draft);
  const needsPixels = shape.aspectRatio !== undefined || (shape.size !== undefined && !shape.inPixels);
  return {
    size: needsPixels ? gptImageSize(shape) : shape.size,
    quality: normalized(draft.quality),
    style: normalized(draft.style),
  };
}

async function formFile(snapshot: Snapshot, inputs: Inputs): Promise<FormFile> {
  return {
    name: uploadName(snapshot),
    mimeType: snapshot.mimeType ?? "image/png",
    content: await inputs.read(snapshot),
  };
}
