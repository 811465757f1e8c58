import type { Catalog, Handle, Models, Provider } from "@longhaul/contracts";
import type { VideoModel } from "./catalog.ts";
import type { Media } from "./media.ts";

/** A request as the caller gave it. Defaults are each provider's to fill in. */
export interface VideoDraft {
  prompt: string;
  model?: string;
  duration?: number;
  callbackUrl?: string;
}

export interface HailuoDraft extends VideoDraft {
  resolution?: string;
  ratio?: string;
  firstFrame?: Media;
  lastFrame?: Media;
  references: Record<"image" | "video" | "audio", Media[]>;
}

export interface SoraDraft extends VideoDraft {
  /** `small`, `large`, or pixels such as `1280x720`. */
  size?: string;
  orientation?: "landscape" | "portrait";
  images: Media[];
  character?: { url: string; start: number; end: number };
  /** Which of AceDataCloud's two Sora APIs to use where the settings fit both. */
  version: "1.0" | "2.0";
}

export interface VideoProvider<
  Draft extends VideoDraft = VideoDraft,
  Request = unknown,
  Result = unknown,
  Remote extends Handle = Handle,
  Prepared = unknown,
> extends Provider<Draft, Request, Result, Remote, Prepared> {
  catalog: Catalog<VideoModel>;
  /** Whether the draft is for this adapter, as opposed to another one that is configured. */
  suits(draft: Draft, models: Models): boolean;
}
