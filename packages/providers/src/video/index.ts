export { describeOffers, type VideoModel } from "./catalog.ts";
export type { HailuoDraft, SoraDraft, VideoDraft, VideoProvider } from "./drafts.ts";
export { LARGEST_MEDIA_BYTES, type Media } from "./media.ts";
export { SORA_CLOSED_ON } from "./sora.ts";
