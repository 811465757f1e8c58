import {
  type Catalog,
  formatBytes,
  isSnapshot,
  LonghaulError,
  type Models,
  type Quote,
} from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import { chooseSettings, type Input, type VideoModel } from "../video/catalog.ts";
import type { HailuoDraft } from "../video/drafts.ts";
import { checkMedia, IMAGE, type Media, type MediaRule } from "../video/media.ts";
import { DEFAULT_MODEL } from "./catalog.ts";
import { checkPromptLength, inputOf } from "./request.ts";

type Kind = keyof HailuoDraft["references"];

export interface V2Request {
  model: string;
  content: Record<string, unknown>[];
  resolution: string;
  duration: number;
  ratio: string | undefined;
  callback_url: string | undefined;
}

const PROMPT_CHARACTERS = 7_000;
const BODY_BYTES = 64e6;
const LONGEST_REFERENCE_SECONDS = 15;
const RATIOS = ["16:9", "9:16", "21:9", "4:3", "1:1", "3:4"];
/** Both are required, also for a model that the catalog does not know. */
const FALLBACK = { resolution: "768P", duration: 5 };

const KINDS: Record<Kind, MediaRule & { mostReferences: number }> = {
  image: { ...IMAGE, maxBytes: 30e6, mostReferences: 9 },
  video: { formats: "a video", types: /^video\//, maxBytes: 50e6, mostReferences: 3 },
  audio: { formats: "a sound file", types: /^audio\//, maxBytes: 15e6, mostReferences: 3 },
};

export function quoteV2(draft: HailuoDraft, catalog: Catalog<VideoModel>, models: Models): Quote<V2Request> {
  const { id: model, entry, notices } = models.resolve(catalog, draft.model ?? DEFAULT_MODEL);
  const input = inputOf(draft);
  checkPromptLength(draft.prompt, PROMPT_CHARACTERS, model);
  const {
    resolution = FALLBACK.resolution,
    duration = FALLBACK.duration,
    usd,
  } = chooseSettings(entry, { input, resolution: draft.resolution, duration: draft.duration });

  const ratio = chooseRatio(draft.ratio, input, model);
  if (draft.ratio && !ratio) notices.push("ratio was left out: the frame sets the video's shape.");
  if (entry?.usdPerExtraImage !== undefined && draft.references.video.length > 0) {
    notices.push(
      `Reference video is billed by its length, so ${LONGEST_REFERENCE_SECONDS} s, the most it can be, is assumed.`,
    );
  }
  const content = [{ type: "text", text: draft.prompt }, ...mediaItems(draft)];
  const request = { model, content, resolution, duration, ratio, callback_url: draft.callbackUrl };
  return { request, model, usd: usd && withReferences(usd, duration, draft, entry), notices };
}

function withReferences(
  outputUsd: number,
  duration: number,
  { references }: HailuoDraft,
  { includedImages = Infinity, usdPerExtraImage }: Partial<VideoModel> = {},
): number | undefined {
  const extraImages = Math.max(0, references.image.length - includedImages);
  const extraSeconds = references.video.length > 0 ? LONGEST_REFERENCE_SECONDS : 0;
  if (extraImages + extraSeconds === 0) return outputUsd;
  if (usdPerExtraImage === undefined) return undefined;
  return Number((outputUsd * (1 + extraSeconds / duration) + extraImages * usdPerExtraImage).toFixed(6));
}

function chooseRatio(asked: string | undefined, input: Input, model: string): string | undefined {
  if (input === "first frame" || input === "last frame") return undefined;
  const valid = input === "references" && !model.endsWith("-Lite") ? ["adaptive", ...RATIOS] : RATIOS;
  if (asked === undefined || valid.includes(asked)) return asked ?? valid[0];
  throw new LonghaulError(`${model} cannot use the ratio ${asked} with ${input}`, {
    remedy: `The valid ones are ${valid.join(", ")}`,
  });
}

function mediaItems({ firstFrame, lastFrame, references }: HailuoDraft): Record<string, unknown>[] {
  const items: { kind: Kind; role: string; media: Media }[] = [];
  if (firstFrame) items.push({ kind: "image", role: "first_frame", media: firstFrame });
  if (lastFrame) items.push({ kind: "image", role: "last_frame", media: lastFrame });
  for (const kind of Object.keys(KINDS) as Kind[]) {
    const { mostReferences } = KINDS[kind];
    if (references[kind].length > mostReferences) {
      throw new LonghaulError(`At most ${mostReferences} ${kind} references can be given`);
    }
    items.push(...references[kind].map((media) => ({ kind, role: `reference_${kind}`, media })));
  }

  for (const { kind, media } of items) checkMedia(media, KINDS[kind]);
  const encodedBytes = sumBy(items, ({ media }) => (isSnapshot(media) ? (media.bytes * 4) / 3 : 0));
  if (encodedBytes > BODY_BYTES) {
    throw new LonghaulError(
      `The files come to ${formatBytes(encodedBytes)} once encoded, and a request may hold ${formatBytes(BODY_BYTES)}`,
      { remedy: "Make them smaller, or give the largest as URLs" },
    );
  }
  return items.map(({ kind, role, media }) => ({
    type: `${kind}_url`,
    [`${kind}_url`]: { url: media },
    role,
  }));
}
