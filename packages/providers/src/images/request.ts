import type { Call, Connection, Output, Provider } from "@longhaul/contracts";
import { z } from "zod";
import { type Attachment, attachment } from "../text/request.ts";
import type { ImageCatalog } from "./catalog.ts";

/** A picture to edit or to follow. Only Gemini takes an upload. */
export type Reference = Attachment;

export const imageSettings = z.object({
  model: z.string(),
  /** `1024x1024`, or a tier such as `2K`. */
  size: z.string().optional(),
  aspectRatio: z.string().optional(),
  quality: z.string().optional(),
  style: z.string().optional(),
  references: z.array(attachment).readonly().optional(),
  /** Gemini only. */
  temperature: z.number().optional(),
});

export type ImageSettings = z.output<typeof imageSettings>;

export const imageRequest = imageSettings.extend({ prompt: z.string() });

/**
 * One image, in terms that no provider owns. A quote translates the settings into the provider's values, and
 * leaves such values unchanged, so a stored request can be quoted again for a retry.
 */
export type ImageRequest = z.output<typeof imageRequest>;

/** An adapter whose service answers a request with the image itself. */
export interface ImageProvider extends Provider<ImageRequest, ImageRequest> {
  catalog: ImageCatalog;
  /** Recognises this provider's models beyond those in its catalog. A gateway has none of its own. */
  family?: RegExp;
  defaultModel(call: Call): string | Promise<string>;
  /** What the key may use, where that differs from account to account. */
  enabledModels?(connection: Connection): Promise<string[]>;
}

/** The image is only in the reply, which cannot be fetched again, so the time and size limits are generous. */
export const IMAGE_REPLY = { timeoutMs: 10 * 60_000, maxBytes: 256 * 2 ** 20 } as const;

export const IMAGE_LIMITS = { pollMs: 1_000, inFlight: 10 } as const;

export const IMAGE_ROLE = "image";

export function base64Image(base64: string, role = IMAGE_ROLE): Output {
  return { role, content: Buffer.from(base64, "base64"), likelyExtension: "png" };
}
