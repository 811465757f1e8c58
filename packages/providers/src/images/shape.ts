import { LonghaulError } from "@longhaul/contracts";
import type { ImageSettings } from "./request.ts";

/** What `size` and `aspectRatio` ask for together, in terms that no provider owns. */
export interface Shape {
  /** Width over height. Absent where the caller left it open. */
  ratio?: number;
  /** The side of a square with as many pixels. Absent where the caller left it open. */
  side?: number;
  /** As asked for, in its usual spelling. */
  size?: string;
  aspectRatio?: string;
  /** Whether `size` is a width and a height, and not a tier. */
  inPixels: boolean;
}

export const USUAL_SIDE = 1024;

const PIXELS = /^([1-9]\d{0,4})x([1-9]\d{0,4})$/;
const TIER = /^(512|[1248]K)$/;
const RATIO = /^(\d*\.?\d+):(\d*\.?\d+)$/;

export function readShape(settings: Pick<ImageSettings, "size" | "aspectRatio">): Shape {
  const typed = settings.size
    ?.replace(/\s|px$/gi, "")
    .toLowerCase()
    .replace(/[×*]/, "x")
    .replace("k", "K");
  const size = typed && typed !== "auto" ? typed : undefined;
  const aspectRatio = settings.aspectRatio?.replace(/\s/g, "").replace(/[/x×]/i, ":") || undefined;
  if (size && !PIXELS.test(size) && !TIER.test(size)) {
    throw new LonghaulError(`${JSON.stringify(settings.size)} is not a size`, {
      remedy: "Write it like 1024x1024, or as 1K, 2K or 4K",
    });
  }
  const inPixels = size !== undefined && PIXELS.test(size);
  const shapedBy = aspectRatio ?? (inPixels ? size : undefined);
  const ratio = shapedBy === undefined ? undefined : ratioOf(shapedBy);
  if (aspectRatio && !(RATIO.test(aspectRatio) && ratio && Number.isFinite(ratio))) {
    throw new LonghaulError(`${JSON.stringify(settings.aspectRatio)} is not an aspect ratio`, {
      remedy: "Write it like 16:9",
    });
  }
  return { ratio, side: size === undefined ? undefined : sideOf(size), size, aspectRatio, inPixels };
}

/** Width over height, of a text such as `16:9` or `1792x1024`. */
export function ratioOf(text: string): number {
  const [across = 1, down = 1] = text.split(/[:x]/).map(Number);
  return across / down;
}

/** The side of a square with as many pixels as `2K`, `512` or `1792x1024`. */
export function sideOf(size: string): number {
  if (size.endsWith("K")) return Number.parseInt(size, 10) * USUAL_SIDE;
  const [width = 0, height = width] = size.split("x").map(Number);
  return Math.sqrt(width * height);
}

/** The choices closest to `wanted`, by ratio. There are several in a tie. */
export function nearest(
  choices: readonly string[],
  wanted: number,
  measure: (choice: string) => number,
): string[] {
  const distance = (choice: string): number => Math.abs(Math.log(measure(choice) / wanted));
  const least = Math.min(...choices.map(distance));
  return choices.filter((choice) => distance(choice) === least);
}

/** A setting's value, trimmed and in lower case. A blank one is `undefined`. */
export function normalized(value: string | undefined): string | undefined {
  return value?.trim().toLowerCase() || undefined;
}

/** A notice that a setting was translated or dropped. Empty if it was sent unchanged. */
export function changeNotice(setting: string, asked: string | undefined, sent: string | undefined): string[] {
  if (asked === undefined || asked === sent) return [];
  return sent === undefined
    ? [`${setting} ${asked} was dropped: this model has no such setting.`]
    : [`${setting} ${asked} was translated to ${sent}.`];
}

export function unsupported(
  model: string,
  setting: string,
  asked: string,
  valid: readonly string[],
): LonghaulError {
  return new LonghaulError(`${model} has no ${setting} ${asked}`, {
    remedy: `Use one of ${valid.join(", ")}`,
  });
}
