import { encode } from "fast-png";
import { fingerprint, landscape } from "./landscape.ts";

export interface ImageSize {
  width?: number;
  height?: number;
}

/** A PNG of a landscape: always the same for one prompt and size, and different for any other. */
export function sampleImage(prompt: string, { width = 320, height = 320 }: ImageSize = {}): Uint8Array {
  const text = { Comment: fingerprint(prompt).toString("hex") };
  return encode({ ...landscape(prompt, width, height), channels: 3, text });
}
