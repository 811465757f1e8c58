import { geminiImages } from "../images/gemini.ts";
import { nexosImages } from "../images/nexos.ts";
import { openAiImages } from "../images/openai.ts";
import type { ImageProvider } from "../images/request.ts";
import type { ProviderChoice } from "./choose.ts";

/** The adapters that answer with the image itself, in order of preference. */
export const imageProviders: readonly ImageProvider[] = [geminiImages, openAiImages, nexosImages];

export const imageChoice: ProviderChoice<ImageProvider> = { kind: "image", providers: imageProviders };
