export { type ImageSize, sampleImage } from "./image.ts";
