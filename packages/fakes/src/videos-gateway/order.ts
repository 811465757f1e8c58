import { z } from "zod";
import { type FakeRequest, type Order, type Reply, refuse, validate } from "../kit/index.ts";
import type { Flavour } from "./flavours.ts";

export interface GatewayOrder extends Order {
  seconds: string;
  size: string;
  remixedFrom?: string;
}

const SORA_SECONDS = ["4", "8", "12", "16", "20"];
const SORA_SIZES = ["720x1280", "1280x720"];
const SORA_PRO_SIZES = [...SORA_SIZES, "1024x1792", "1792x1024", "1080x1920", "1920x1080"];

const ImageFile = z.object({
  type: z.enum(["image/jpeg", "image/png", "image/webp"]),
  bytes: z.instanceof(Uint8Array),
});
const Link = z.object({ image_url: z.string() }).or(z.object({ file_id: z.string() }));

const Create = z.object({
  prompt: z.string().min(1),
  model: z.string().default("sora-2"),
  seconds: z.string().regex(/^\d+$/).default("4"),
  size: z
    .string()
    .regex(/^\d+x\d+$/)
    .default("720x1280"),
  input_reference: z
    .union([ImageFile, Link], "expected a JPEG, PNG or WebP file, or an image_url")
    .optional(),
  "input_reference[image_url]": z.string().optional(),
});

function pngSize({ type, bytes }: z.infer<typeof ImageFile>): string | undefined {
  if (type !== "image/png" || bytes.length < 24) return undefined;
  const header = Buffer.from(bytes.subarray(0, 24));
  return `${header.readUInt32BE(16)}x${header.readUInt32BE(20)}`;
}

export function readOrder({ body, headers }: FakeRequest, flavour: Flavour): GatewayOrder {
  const invalid = (message: string): Reply => flavour.error(400, message);
  const multipart = headers["content-type"]?.startsWith("multipart/");
  if (flavour.multipartOnly && !multipart) refuse(invalid("The body must be multipart/form-data"));

  const fields = validate(Create, body, invalid);
  const { prompt, model, seconds, size } = fields;
  const file = ImageFile.safeParse(fields.input_reference).data;
  const linked = !file && (fields.input_reference ?? fields["input_reference[image_url]"]);
  if (flavour.multipartNeedsFile && multipart && !file) refuse(invalid("input_reference file is required"));
  if (flavour.referenceIsFile && linked) refuse(invalid("input_reference must be a file"));

  if (flavour.soraLimits) {
    const sizes = model === "sora-2" ? SORA_SIZES : SORA_PRO_SIZES;
    if (!SORA_SECONDS.includes(seconds)) refuse(invalid(`seconds must be one of ${SORA_SECONDS.join(", ")}`));
    if (!sizes.includes(size)) refuse(invalid(`size must be one of ${sizes.join(", ")} for ${model}`));
    if (file && (pngSize(file) ?? size) !== size) refuse(invalid(`input_reference must measure ${size}`));
  }
  return { prompt, model, seconds, size };
}
