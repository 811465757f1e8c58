import { LonghaulError } from "@longhaul/contracts";
import { type Shape, USUAL_SIDE } from "./shape.ts";

const GRID = 16;
const LONGEST_EDGE = 3840;
const WIDEST_RATIO = 3;
const FEWEST_PIXELS = 655_360;
const MOST_PIXELS = 8_294_400;

/** The size nearest to a shape that GPT Image's rules allow. One that is too small becomes the usual size. */
export function gptImageSize({ ratio = 1, side = USUAL_SIDE, size, aspectRatio }: Shape): string {
  const stretch = Math.max(ratio, 1 / ratio);
  if (stretch > WIDEST_RATIO) {
    throw new LonghaulError(`GPT Image cannot draw ${aspectRatio ?? size}`, {
      remedy: `Use a shape between 1:${WIDEST_RATIO} and ${WIDEST_RATIO}:1`,
    });
  }
  const pixels = Math.round(side ** 2) < FEWEST_PIXELS ? USUAL_SIDE ** 2 : Math.min(side ** 2, MOST_PIXELS);
  let long = onGrid(Math.min(Math.sqrt(pixels * stretch), LONGEST_EDGE));
  const short = (): number => Math.max(onGrid(long / stretch), Math.ceil(long / WIDEST_RATIO / GRID) * GRID);
  // Rounding to the grid can step just over a limit.
  while (long * short() > MOST_PIXELS) long -= GRID;
  while (long * short() < FEWEST_PIXELS) long += GRID;
  return ratio >= 1 ? `${long}x${short()}` : `${short()}x${long}`;
}

function onGrid(length: number): number {
  return Math.round(length / GRID) * GRID;
}
