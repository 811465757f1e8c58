import { createHash } from "node:crypto";

type Rgb = readonly [red: number, green: number, blue: number];

export interface Picture {
  width: number;
  height: number;
  /** Red, green and blue for each pixel, row by row. */
  data: Uint8Array;
}

const RIDGES = 4;
const SUNLIGHT: Rgb = [255, 248, 219];

/** Tells apart prompts whose pictures happen to look alike. */
export function fingerprint(prompt: string): Buffer {
  return createHash("sha256").update(prompt).digest();
}

function hsl(hue: number, saturation: number, lightness: number): Rgb {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  const channel = (offset: number): number => {
    const sector = (offset + hue / 30) % 12;
    return 255 * (lightness - reach * Math.max(-1, Math.min(sector - 3, 9 - sector, 1)));
  };
  return [channel(0), channel(8), channel(4)];
}

function mix(from: Rgb, to: Rgb, amount: number): Rgb {
  const share = Math.min(amount, 1);
  return [
    from[0] + (to[0] - from[0]) * share,
    from[1] + (to[1] - from[1]) * share,
    from[2] + (to[2] - from[2]) * share,
  ];
}

/** Covers a pixel with a colour, by a share that is cut to between 0 and 1: this smooths edges. */
function cover({ width, data }: Picture, x: number, y: number, colour: Rgb, amount: number): void {
  const share = Math.max(0, Math.min(amount, 1));
  for (let channel = 0, at = (y * width + x) * 3; channel < 3; channel++, at++) {
    data[at] = (data[at] ?? 0) * (1 - share) + (colour[channel] ?? 0) * share;
  }
}

/** Hills under a low sun, with colours and shapes drawn from the prompt. */
export function landscape(prompt: string, width: number, height: number): Picture {
  const seed = fingerprint(prompt);
  const random = (index: number): number => seed.readUInt8(index) / 255;
  const hue = 170 + 150 * random(0);
  const zenith = hsl(hue, 0.55, 0.38);
  const horizon = hsl(350 + 60 * random(1), 0.9, 0.76);
  const picture = { width, height, data: Buffer.alloc(width * height * 3) };

  for (let y = 0; y < height; y++) {
    const sky = Uint8Array.from(mix(zenith, horizon, y / height / 0.58));
    picture.data.fill(sky, y * width * 3, (y + 1) * width * 3);
  }

  const radius = 0.09 * Math.min(width, height);
  const sun = { x: width * (0.3 + 0.4 * random(2)), y: height * (0.22 + 0.16 * random(3)) };
  for (let y = Math.floor(sun.y - radius); y < sun.y + radius; y++) {
    for (let x = Math.floor(sun.x - radius); x < sun.x + radius; x++) {
      cover(picture, x, y, SUNLIGHT, radius - Math.hypot(x - sun.x, y - sun.y));
    }
  }

  for (let depth = 0; depth < RIDGES; depth++) {
    const colour = mix(mix(horizon, zenith, 0.55), hsl(hue, 0.5, 0.13), (depth + 0.4) / (RIDGES - 0.6));
    const wave = (x: number, pace: number, index: number): number =>
      Math.sin((x / height) * pace * (1 + random(index + depth)) + 7 * random(index + RIDGES + depth));
    for (let x = 0; x < width; x++) {
      const top = height * (0.54 + 0.11 * depth + 0.05 * wave(x, 2.2, 4) + 0.018 * wave(x, 7, 12));
      for (let y = Math.ceil(top); y < height; y++) cover(picture, x, y, colour, y - top);
    }
  }
  return picture;
}
