import { z } from "zod";
import { refuse } from "../kit/index.ts";
import { apiError, type Flavour, invalidValue } from "./errors.ts";

export function dimensionsOf(size: string): { width: number; height: number } {
  const [width = 0, height = 0] = (size === "auto" ? "1024x1024" : size).split("x").map(Number);
  return { width, height };
}

function isGptImageSize(size: string): boolean {
  if (!/^(auto|\d+x\d+)$/.test(size)) return false;
  const { width, height } = dimensionsOf(size);
  const edgesFit = [width, height].every((edge) => edge % 16 === 0 && edge <= 3840);
  const pixels = width * height;
  return edgesFit && width <= 3 * height && height <= 3 * width && pixels >= 655_360 && pixels <= 8_294_400;
}

const common = {
  model: z.string(),
  prompt: z.string().min(1).max(32_000),
  n: z.int().min(1).max(10).default(1),
};

const openAi = z
  .strictObject({
    ...common,
    size: z.string().refine(isGptImageSize, "not a size that this model supports").default("auto"),
    quality: z.enum(["auto", "low", "medium", "high", "xhigh", "max"]).default("auto"),
    output_format: z.enum(["png", "jpeg", "webp"]).default("png"),
    output_compression: z.int().min(0).max(100).optional(),
    background: z.enum(["auto", "opaque", "transparent"]).default("auto"),
    moderation: z.enum(["auto", "low"]).optional(),
    user: z.string().optional(),
  })
  .refine(({ model, quality }) => /^gpt-image-2\.\d/.test(model) || !["xhigh", "max"].includes(quality), {
    path: ["quality"],
    error: "not supported by this model",
  })
  .refine((given) => given.output_format !== "png" || (given.output_compression ?? 100) === 100, {
    path: ["output_compression"],
    error: "only jpeg and webp are compressed",
  })
  .refine((given) => given.background !== "transparent" || given.output_format !== "jpeg", {
    path: ["background"],
    error: "transparency needs png or webp",
  });

const nexos = z.strictObject({
  ...common,
  size: z.enum(["256x256", "512x512", "1024x1024", "1792x1024", "1024x1792"]).default("1024x1024"),
  quality: z.enum(["standard", "hd"]).default("standard"),
  style: z.enum(["vivid", "natural"]).default("vivid"),
  response_format: z.enum(["url", "b64_json"]).default("url"),
});

export type ImageParameters = z.output<typeof openAi> | z.output<typeof nexos>;

/** Refuses the first parameter that does not fit, in OpenAI's words. */
export function parse<Value>(schema: z.ZodType<Value>, body: unknown): Value {
  const result = schema.safeParse(body, { reportInput: true });
  if (result.success) return result.data;
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (issue?.code === "unrecognized_keys") {
    const [param] = issue.keys;
    refuse(apiError(400, "unknown_parameter", `Unknown parameter: '${param}'.`, { param }));
  }
  const param = issue?.path.join(".");
  if (!issue || !param) refuse(apiError(400, "invalid_json", "The body is not a JSON object."));
  if (issue.code === "invalid_type" && issue.input === undefined) {
    refuse(apiError(400, "missing_required_parameter", `Missing required parameter: '${param}'.`, { param }));
  }
  return refuse(invalidValue(param, issue.message));
}

export function parseParameters(flavour: Flavour, body: unknown): ImageParameters {
  return parse<ImageParameters>(flavour === "nexos" ? nexos : openAi, body);
}
