import type { Content } from "../kit/index.ts";
import { picture, type StudioOptions } from "../openai-images/studio.ts";

export interface ImageConfig {
  aspectRatio?: string;
  imageSize?: string;
}

/** The PNG drawn for `prompt`: about a megapixel at 1K, with edges that are multiples of 16. */
export function imageFor(
  prompt: string,
  { aspectRatio = "1:1", imageSize = "1K" }: ImageConfig = {},
  options: StudioOptions = {},
): Content {
  const [across = 1, down = 1] = aspectRatio.split(":").map(Number);
  const side = Number.parseInt(imageSize, 10) * (imageSize.endsWith("K") ? 1024 : 1);
  const edge = (ratio: number): number => 16 * Math.round((side * Math.sqrt(ratio)) / 16);
  return picture(prompt, { width: edge(across / down), height: edge(down / across) }, options);
}
