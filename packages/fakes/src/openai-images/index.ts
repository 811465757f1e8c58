export type { Flavour } from "./errors.ts";
export { type OpenAiImagesFake, type OpenAiImagesOptions, startOpenAiImages } from "./fake.ts";
