import { createHash } from "node:crypto";
import { z } from "zod";
import type { Content } from "../kit/index.ts";
import { sampleImage, videoContent } from "../media/index.ts";
import { notFound } from "./problem.ts";

export type Input = Record<string, unknown>;

export interface Model {
  id: string;
  description: string;
  input: z.ZodType<Input>;
  /** Only an official model can be run by its name; any other needs a version. */
  official: boolean;
  /** Whether it shows a `latest_version`, and with it a schema. */
  documented: boolean;
  files(input: Input): Content[];
  output(input: Input, urls: string[]): unknown;
}

const prompt = z.string().min(1).describe("What to make.");

function png(subject: unknown): Content {
  return { type: "image/png", bytes: () => sampleImage(String(subject)) };
}

export const MODELS: Model[] = [
  {
    id: "demo/sketch",
    description: "Draws up to four images from a prompt.",
    official: true,
    documented: true,
    input: z.object({
      prompt,
      num_outputs: z.int().min(1).max(4).default(1).describe("How many images to draw."),
      aspect_ratio: z.enum(["1:1", "16:9", "9:16"]).default("1:1").describe("The shape of each image."),
    }),
    files: (input) =>
      Array.from({ length: Number(input.num_outputs) }, (_, n) => png(`${input.prompt} ${n + 1}`)),
    output: (_input, urls) => urls,
  },
  {
    id: "demo/motion",
    description: "Turns a still into a short video.",
    official: true,
    documented: true,
    input: z.object({
      prompt,
      image: z.url().describe("The first frame."),
      duration: z.int().min(1).max(10).default(5).describe("Length in seconds."),
    }),
    files: (input) => [videoContent(String(input.prompt))],
    output: (_input, [url]) => url,
  },
  {
    id: "demo/scribe",
    description: "Answers a prompt with text, as a list of tokens.",
    official: true,
    documented: true,
    input: z.object({ prompt }),
    files: () => [],
    output: (input) => `A reply to: ${input.prompt}`.split(/(?= )/),
  },
  {
    id: "demo/poster",
    description: "Publishes no schema.",
    official: true,
    documented: false,
    input: z.object({ prompt }),
    files: (input) => [png(input.prompt)],
    output: (input, [poster]) => ({ poster, caption: input.prompt }),
  },
  {
    id: "community/upscale",
    description: "Enlarges an image. Runs by version only.",
    official: false,
    documented: true,
    input: z.object({ image: z.url().describe("The image to enlarge.") }),
    files: (input) => [png(input.image)],
    output: (_input, [url]) => url,
  },
];

export function findModel(id: string | undefined): Model {
  return MODELS.find((model) => model.id === id) ?? notFound();
}

export function versionOf(model: Model): string {
  return createHash("sha256").update(model.id).digest("hex");
}

/** `version` is a version id, `owner/name:version`, or the bare name of an official model. */
export function modelOfVersion(version: unknown): Model | undefined {
  return MODELS.find(
    (model) =>
      version === versionOf(model) ||
      version === `${model.id}:${versionOf(model)}` ||
      (version === model.id && model.official),
  );
}

export function searchModels(query: string): Model[] {
  const words = query.toLowerCase().match(/\w+/g) ?? [];
  return MODELS.filter(({ id, description }) =>
    words.every((word) => `${id} ${description}`.toLowerCase().includes(word)),
  );
}

export function describeVersion(model: Model): object {
  return { id: versionOf(model), created_at: "2026-01-01T00:00:00Z", openapi_schema: openApi(model) };
}

export function describeModel(model: Model): object {
  const [owner, name] = model.id.split("/");
  return {
    owner,
    name,
    description: model.description,
    visibility: "public",
    is_official: model.official,
    run_count: 1000,
    latest_version: model.documented ? describeVersion(model) : null,
  };
}

/** As Cog writes it: inputs are numbered, and each list of choices is a schema of its own behind `allOf`. */
function openApi(model: Model): object {
  const { properties = {}, required } = z.toJSONSchema(model.input, { io: "input" });
  const choices: Record<string, object> = {};
  const inputs = Object.entries(properties).map(([name, property], order) => {
    const { enum: values, type, ...rest } = property as z.core.JSONSchema.JSONSchema;
    if (values) choices[name] = { title: name, type, enum: values };
    const kind = values ? { allOf: [{ $ref: `#/components/schemas/${name}` }] } : { type };
    return [name, { ...kind, ...rest, "x-order": order }];
  });
  const input = { title: "Input", type: "object", required, properties: Object.fromEntries(inputs) };
  return { openapi: "3.0.2", components: { schemas: { Input: input, ...choices } } };
}
