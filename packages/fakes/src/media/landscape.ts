import { createHash } from "node:crypto";

export type Rgb = readonly [red: number, green: number, blue: number];

/** Paints one column, `x` measured in picture heights: the colour at each `y` from 0 (top) to 1. */
export type Landscape = (x: number) => (y: number) => Rgb;

const RIDGES = 4;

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
  const share = Math.max(0, Math.min(amount, 1));
  const channel = (index: 0 | 1 | 2): number => from[index] + (to[index] - from[index]) * share;
  return [channel(0), channel(1), channel(2)];
}

/** Hills under a low sun, with colours and shapes drawn from the prompt. Edges blend over one `pixel`. */
export function landscape(prompt: string, aspect: number, pixel: number): Landscape {
  const seed = fingerprint(prompt);
  const random = (index: number): number => seed.readUInt8(index) / 255;
  const hue = 170 + 150 * random(0);
  const zenith = hsl(hue, 0.55, 0.38);
  const horizon = hsl(350 + 60 * random(1), 0.9, 0.76);
  const ground = hsl(hue, 0.5, 0.13);
  const sunlight = hsl(48, 1, 0.93);
  const sun = { x: aspect * (0.2 + 0.6 * random(2)), y: 0.22 + 0.16 * random(3), radius: 0.09 };

  return (x) => {
    const ridges = Array.from({ length: RIDGES }, (_, depth) => {
      const wave = (pace: number, index: number): number =>
        Math.sin(x * pace * (1 + random(index + depth)) + 7 * random(index + RIDGES + depth));
      return {
        top: 0.54 + 0.11 * depth + 0.05 * wave(2.2, 4) + 0.018 * wave(7, 12),
        colour: mix(mix(horizon, zenith, 0.55), ground, (depth + 0.4) / (RIDGES - 0.6)),
      };
    });
    return (y) => {
      const fromSun = Math.sqrt((x - sun.x) ** 2 + (y - sun.y) ** 2);
      let colour = mix(mix(zenith, horizon, y / 0.58), sunlight, (sun.radius - fromSun) / pixel);
      for (const ridge of ridges) {
        if (y > ridge.top) colour = mix(colour, ridge.colour, (y - ridge.top) / pixel);
      }
      return colour;
    };
  };
}
