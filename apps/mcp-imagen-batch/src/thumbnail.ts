import { Jimp } from "jimp";

/** Under 100 kB even as base64. */
const MOST_BYTES = 70_000;
const LONGEST_EDGE = 640;
const QUALITY = 78;
const WHITE = 0xffffffff;

/** A small JPEG of a PNG or JPEG, on white where that was transparent. */
export async function thumbnailOf(content: Buffer): Promise<Uint8Array> {
  const picture = await Jimp.fromBuffer(content);
  for (let edge = LONGEST_EDGE; ; edge *= 0.75) {
    if (Math.max(picture.width, picture.height) > edge) picture.scaleToFit({ w: edge, h: edge });
    const page = new Jimp({ width: picture.width, height: picture.height, color: WHITE }).composite(picture);
    const jpeg = await page.getBuffer("image/jpeg", { quality: QUALITY });
    if (jpeg.length <= MOST_BYTES) return jpeg;
  }
}
