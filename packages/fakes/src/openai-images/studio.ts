import { setTimeout as sleep } from "node:timers/promises";
import { crc32 } from "node:zlib";
import type { Content } from "../kit/index.ts";
import { sampleImage } from "../media/index.ts";

/** What the fakes of synchronous image services have in common. */
export interface StudioOptions {
  /** How long a synchronous call takes, after it has been charged. Default 0. */
  renderMs?: number;
  /** Pads each image to this many bytes. It stays a valid PNG. */
  imageBytes?: number;
  /** Scales each image's edges. Default 1, which is slow to paint: use 0.1 for many images or a benchmark. */
  imageScale?: number;
}

/** A PNG chunk's length, type and checksum; also the whole of the closing `IEND` chunk. */
const CHUNK_FRAME = 12;

/** Pads with a private chunk, since strict decoders refuse bytes after the end. */
function padded(png: Uint8Array, size: number): Uint8Array {
  if (size < png.length + CHUNK_FRAME) return png;
  const chunk = Buffer.alloc(size - png.length, "padding");
  chunk.writeUInt32BE(chunk.length - CHUNK_FRAME);
  chunk.write("paDd", 4);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return Buffer.concat([png.subarray(0, -CHUNK_FRAME), chunk, png.subarray(-CHUNK_FRAME)]);
}

let lastPainted: { subject: string; png: Uint8Array } | undefined;

/** Painting is slow, and a batch often asks for one prompt many times. */
function paint(prompt: string, size: { width: number; height: number }): Uint8Array {
  const subject = JSON.stringify([prompt, size]);
  if (lastPainted?.subject !== subject) lastPainted = { subject, png: sampleImage(prompt, size) };
  return lastPainted.png;
}

export function picture(
  prompt: string,
  { width, height }: { width: number; height: number },
  { imageBytes = 0, imageScale = 1 }: StudioOptions,
): Content {
  const size = { width: Math.ceil(width * imageScale), height: Math.ceil(height * imageScale) };
  return { type: "image/png", bytes: () => padded(paint(prompt, size), imageBytes) };
}

export function base64Of(content: Content): string {
  return Buffer.from(content.bytes()).toString("base64");
}

/** Makes calls last `renderMs`, and records how many ran at once. */
export class Studio {
  peak = 0;
  #active = 0;

  constructor(private readonly options: StudioOptions) {}

  async render<Result>(work: () => Result): Promise<Result> {
    this.peak = Math.max(this.peak, ++this.#active);
    try {
      const due = sleep(this.options.renderMs ?? 0, undefined, { ref: false });
      const result = work();
      await due;
      return result;
    } finally {
      this.#active--;
    }
  }
}
