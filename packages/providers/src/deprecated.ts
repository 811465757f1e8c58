import type { Provider } from "@longhaul/contracts";
import { acedataH3 } from "./acedata/h3.ts";
import { acedataHailuo } from "./acedata/hailuo.ts";
import { acedataSora } from "./acedata/sora.ts";
import { minimaxV1 } from "./minimax/v1.ts";
import { minimaxV2 } from "./minimax/v2.ts";
import { openRouter } from "./openrouter/adapter.ts";
import type { Media } from "./video/media.ts";
import type { VideoProvider, VideoRequest } from "./video/request.ts";
import { videosGateway } from "./videos-gateway/adapter.ts";

/** @deprecated Use `VideoRequest`. */
export type VideoDraft = Pick<VideoRequest, "prompt" | "model" | "duration" | "callbackUrl">;

/** @deprecated Use `VideoRequest`. */
export interface HailuoDraft
  extends VideoDraft,
    Pick<VideoRequest, "resolution" | "firstFrame" | "lastFrame"> {
  ratio?: string;
  references: Record<"image" | "video" | "audio", Media[]>;
}

/** @deprecated Use `VideoRequest`. */
export interface SoraDraft extends VideoDraft, Pick<VideoRequest, "character"> {
  size?: string;
  orientation?: "landscape" | "portrait";
  images: Media[];
  version: "1.0" | "2.0";
}

function fromHailuoDraft({ ratio, ...rest }: HailuoDraft): VideoRequest {
  return { ...rest, aspectRatio: ratio };
}

function fromSoraDraft({ size, orientation, images, version, ...rest }: SoraDraft): VideoRequest {
  return {
    ...rest,
    resolution: size,
    aspectRatio: orientation && (orientation === "portrait" ? "9:16" : "16:9"),
    firstFrame: images[0],
    references: { image: images.slice(1) },
    apiVersion: version,
  };
}

function taking<Draft>(
  toRequest: (draft: Draft) => VideoRequest,
  adapter: VideoProvider,
): VideoProvider<Draft> {
  return {
    ...adapter,
    suits: (draft, models) => adapter.suits(toRequest(draft), models),
    quote: (draft, call) => adapter.quote(toRequest(draft), call),
  };
}

/** @deprecated Use `videoProviders` of `@longhaul/providers/registry`. */
export const acedataH3ForDrafts: VideoProvider<HailuoDraft> = taking(fromHailuoDraft, acedataH3);
/** @deprecated Use `videoProviders` of `@longhaul/providers/registry`. */
export const acedataHailuoForDrafts: VideoProvider<HailuoDraft> = taking(fromHailuoDraft, acedataHailuo);
/** @deprecated Use `videoProviders` of `@longhaul/providers/registry`. */
export const acedataSoraForDrafts: VideoProvider<SoraDraft> = taking(fromSoraDraft, acedataSora);
/** @deprecated Use `videoProviders` of `@longhaul/providers/registry`. */
export const acedataProviders: readonly Provider[] = [
  acedataHailuoForDrafts,
  acedataH3ForDrafts,
  acedataSoraForDrafts,
];
/** @deprecated Use `videoProviders` of `@longhaul/providers/registry`. */
export const minimaxProviders: readonly VideoProvider<HailuoDraft>[] = [minimaxV2, minimaxV1].map((adapter) =>
  taking(fromHailuoDraft, adapter),
);
/** @deprecated Use `videoProviders` of `@longhaul/providers/registry`. */
export const openRouterProviders: readonly VideoProvider<SoraDraft>[] = [taking(fromSoraDraft, openRouter)];
/** @deprecated Use `videoProviders` of `@longhaul/providers/registry`. */
export const gatewayProviders: readonly VideoProvider<SoraDraft>[] = [taking(fromSoraDraft, videosGateway)];
