import { z } from "zod";
import { type FakeRequest, refuse } from "../kit/index.ts";
import { apiError } from "./errors.ts";
import { parse } from "./parameters.ts";

export interface Edit {
  /** The reference images. One that was given as a link is that link, which the fake never follows. */
  images: (Buffer | string)[];
  /** The fields that an edit shares with a generation. */
  fields: object;
}

const MIB = 2 ** 20;
const IMAGE_TYPE = /^image\/(png|jpeg|webp)$/;
const PNG = /^\x89PNG/;
const IMAGE = /^(\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP)/s;

function file(signature: RegExp, kinds: string, maxBytes: number): z.ZodType<Buffer | string> {
  const fits = (bytes: Buffer): boolean =>
    signature.test(bytes.toString("latin1", 0, 12)) && bytes.length < maxBytes;
  return z.custom<Buffer | string>(
    (value) => (Buffer.isBuffer(value) ? fits(value) : typeof value === "string" && /^https?:/.test(value)),
    `expected ${kinds} under ${maxBytes / MIB} MB`,
  );
}

const editFields = z.looseObject({
  image: z
    .array(file(IMAGE, "a PNG, JPEG or WebP", 50 * MIB))
    .min(1)
    .max(16),
  mask: file(PNG, "a PNG", 4 * MIB).optional(),
  input_fidelity: z.enum(["low", "high"]).optional(),
});

const reference = z.object({ image_url: z.string() }).transform(({ image_url: url }) => {
  const data = /^data:image\/\w+;base64,/.exec(url);
  return data ? Buffer.from(url.slice(data[0].length), "base64") : url;
});
const jsonEdit = z
  .looseObject({ images: z.array(reference), mask: reference.optional() })
  .transform(({ images, ...rest }) => ({ ...rest, image: images }));

/** The kit keeps one value for each field of a form, and `image[]` repeats. */
async function formFields({ bytes }: FakeRequest, type: string): Promise<object> {
  const form = await new Response(new Uint8Array(bytes), { headers: { "content-type": type } }).formData();
  const image: unknown[] = [];
  const fields: Record<string, unknown> = { image };
  for (const [name, value] of form) {
    if (typeof value !== "string" && !IMAGE_TYPE.test(value.type)) {
      refuse(
        apiError(400, "unsupported_file_mimetype", `Unsupported mimetype ('${value.type}').`, {
          param: name,
        }),
      );
    }
    if (name === "image" && image.length > 0) {
      refuse(apiError(400, "duplicate_parameter", "Send several images as 'image[]'.", { param: name }));
    }
    const decoded = typeof value === "string" ? value : Buffer.from(await value.arrayBuffer());
    if (name === "image" || name === "image[]") image.push(decoded);
    else fields[name] = name === "n" || name === "output_compression" ? Number(decoded) : decoded;
  }
  return fields;
}

export async function readEdit(request: FakeRequest): Promise<Edit> {
  const type = request.headers["content-type"] ?? "";
  const isForm = type.startsWith("multipart/form-data") && request.body !== undefined;
  const given = isForm ? await formFields(request, type) : parse(jsonEdit, request.body);
  const { image, mask: _mask, input_fidelity: _fidelity, ...fields } = parse(editFields, given);
  return { images: image, fields };
}
