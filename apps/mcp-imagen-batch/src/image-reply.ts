import { readFile } from "node:fs/promises";
import type { RowResult } from "@longhaul/contracts";
import { explain, type SavedFile, type UserFiles } from "@longhaul/contracts";
import { excerpt, lines } from "@longhaul/formatters";
import type { ToolReply } from "@longhaul/mcp-core";
import { z } from "zod";

const PROMPT_CHARACTERS = 300;
/** Decoding holds up the whole process, for some seconds at this size. 4K is within it. */
const MOST_PREVIEWED_PIXELS = 20e6;

export const IMAGE_FIELDS = {
  file_path: z.string().optional(),
  number: z.number().optional(),
  prompt: z.string().optional(),
  width: z.number().optional(),
  height: z.number().optional(),
  preview_path: z.string().optional(),
  preview_error: z.string().optional(),
};

type ImageFields = z.output<z.ZodObject<typeof IMAGE_FIELDS>>;

/** Puts a saved image first in a reply's text and data, with its preview if one is wanted. */
export async function withImage<Data>(
  reply: ToolReply<Data>,
  image: RowResult | undefined,
  { preview, files }: { preview: boolean | undefined; files: UserFiles },
): Promise<ToolReply<Data & ImageFields>> {
  const file = image?.files[0];
  if (!image || !file) return { ...reply, data: { file_path: undefined, ...reply.data } };
  const { number } = image;
  const prompt = excerpt(image.label, PROMPT_CHARACTERS);
  const { content, path, error } = preview ? await previewOf(file, files) : NO_PREVIEW;
  const size = file.pixels ? ` (${file.pixels.width}x${file.pixels.height})` : "";
  return {
    text: lines(
      `Image ${number}${size}, ${JSON.stringify(prompt)}: ${file.path}`,
      path && `Preview: ${path}`,
      error,
      reply.text,
    ),
    data: {
      file_path: file.path,
      number,
      prompt,
      ...file.pixels,
      preview_path: path,
      preview_error: error,
      ...reply.data,
    },
    image: content && { content, mimeType: "image/jpeg" },
  };
}

interface Preview {
  content?: Uint8Array;
  path?: string;
  error?: string;
}

const NO_PREVIEW: Preview = {};

/**
 * The preview is also saved, for hosts that drop images from replies. A failure is reported and not thrown,
 * so that the paid image is still handed over.
 */
async function previewOf(file: SavedFile, files: UserFiles): Promise<Preview> {
  const { width = 0, height = 0 } = file.pixels ?? {};
  if (width * height > MOST_PREVIEWED_PIXELS) return { error: "No preview: the image is larger than 4K." };
  try {
    const { thumbnailOf } = await import("./thumbnail.ts");
    const content = await thumbnailOf(await readFile(await files.localPath(file)));
    return {
      content,
      path: await files.saveDerived(file, { folder: "previews", extension: "jpg" }, content),
    };
  } catch (error) {
    return { error: `No preview: ${explain(error)}` };
  }
}
