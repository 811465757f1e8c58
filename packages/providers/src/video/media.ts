import {
  type Connection,
  formatBytes,
  type Inputs,
  isSnapshot,
  LonghaulError,
  type Snapshot,
  snapshotSchema,
} from "@longhaul/contracts";
import { z } from "zod";

/** A URL, which is passed on as it is, or a local file as it was when the job was asked for. */
export type Media = string | Snapshot;

export const mediaSchema: z.ZodType<Media> = z.union([z.string(), snapshotSchema]);

export interface MediaRule {
  /** The types in words, for messages. */
  formats: string;
  types: RegExp;
  maxBytes: number;
}

/** No provider takes a larger file of any kind. */
export const LARGEST_MEDIA_BYTES = 50e6;

export const IMAGE: MediaRule = {
  formats: "a JPEG, PNG or WebP image",
  types: /^image\/(jpeg|png|webp)$/,
  maxBytes: 20e6,
};

export function checkMedia(media: Media | undefined, { formats, types, maxBytes }: MediaRule): void {
  if (!isSnapshot(media)) return;
  const { name, bytes, mimeType } = media;
  if (!types.test(mimeType ?? "")) {
    throw new LonghaulError(`${name} is ${mimeType ?? "of no known type"}, where ${formats} is needed`);
  }
  if (bytes > maxBytes) {
    throw new LonghaulError(
      `${name} is ${formatBytes(bytes)}, over this model's limit of ${formatBytes(maxBytes)}`,
      {
        remedy: "Make it smaller",
      },
    );
  }
}

/** For a service that fetches media itself and takes no upload. */
export function requireLink(media: Media, { service }: Connection, alternative: string): string {
  if (!isSnapshot(media)) return media;
  throw new LonghaulError(`${service.title} takes only public URLs here, so ${media.name} cannot be sent`, {
    remedy: `Give a URL, or ${alternative}`,
  });
}

/** The request as it goes on the wire, with a data URL for each local file. */
export async function withDataUrls(value: unknown, inputs: Inputs): Promise<unknown> {
  if (isSnapshot(value)) return inputs.dataUrl(value);
  if (Array.isArray(value)) return Promise.all(value.map((item) => withDataUrls(item, inputs)));
  if (typeof value !== "object" || value === null) return value;
  const fields = Object.entries(value).map(async ([name, field]) => [
    name,
    await withDataUrls(field, inputs),
  ]);
  return Object.fromEntries(await Promise.all(fields));
}
