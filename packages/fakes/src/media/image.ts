import { encode } from "fast-png";
import { fingerprint, landscape } from "./landscape.ts";

export interface ImageSize {
  width?: number;
  height?: number;
}

/** A PNG of a landscape: always the same for one prompt and size, and different for any other. */
export function sampleImage(prompt: string, { width = 320, height = 320 }: ImageSize = {}): Uint8Array {
  const paint = landscape(prompt, width / height, 1 / height);
  const data = new Uint8Array(width * height * 3);
  for (let x = 0; x < width; x++) {
    const column = paint(x / height);
    for (let y = 0; y < height; y++) data.set(column(y / height), (y * width + x) * 3);
  }
  return encode({ width, height, data, channels: 3, text: { Comment: fingerprint(prompt).toString("hex") } });
}
