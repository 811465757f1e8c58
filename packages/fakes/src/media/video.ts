import type { Content } from "../kit/index.ts";
import { encodePan } from "./h264.ts";
import { fingerprint, landscape } from "./landscape.ts";
import { muxMp4, OPEN_ENDED_BOX } from "./mp4.ts";

const WIDTH = 192;
const HEIGHT = 112;
const PAN_PIXELS = 96;
const FPS = 24;

/** A two-second MP4 that pans over a landscape: always the same for one prompt, different for any other. */
export function sampleVideo(prompt: string): Uint8Array {
  const clip = encodePan(landscape(prompt, WIDTH + PAN_PIXELS, HEIGHT), WIDTH);
  return muxMp4(clip, FPS, fingerprint(prompt));
}

/** The prompt's sample video as a result file, which still plays when padded to a size. */
export function videoContent(prompt: string, padTo?: number): Content {
  const bytes = (): Uint8Array =>
    padTo === undefined ? sampleVideo(prompt) : Buffer.concat([sampleVideo(prompt), OPEN_ENDED_BOX]);
  return { type: "video/mp4", bytes, padTo };
}
