import { z } from "zod";
import type { Content } from "../kit/index.ts";
import { sampleImage, videoContent } from "../media/index.ts";

export type Input = Record<string, unknown>;

export interface Model {
  id: string;
  name: string;
  category: string;
  description: string;
  input: z.ZodType<Input>;
  /** Whether the models API has a schema to show. */
  documented: boolean;
  files(input: Input): Content[];
  /** `files` are described as fal describes a file. */
  output(input: Input, files: object[]): object;
}

const prompt = z.string().min(1).describe("What to make.");
const dimensions = z
  .object({ width: z.int().positive(), height: z.int().positive() })
  .meta({ id: "ImageSize" });

function images({ prompt }: Input, count: number): Content[] {
  return Array.from({ length: count }, (_, index) => ({
    type: "image/png",
    bytes: () => sampleImage(`${prompt} ${index + 1}`),
  }));
}

export const MODELS: Model[] = [
  {
    id: "demo/sketch/fast",
    name: "Sketch Fast",
    category: "text-to-image",
    description: "Draws up to four images from a prompt.",
    documented: true,
    input: z.object({
      prompt,
      num_images: z.int().min(1).max(4).default(1).describe("How many images to draw."),
      image_size: z
        .union([dimensions, z.enum(["square", "portrait", "landscape"])])
        .default("square")
        .describe("A named size, or a width and a height."),
      seed: z.int().nullish().describe("The same seed gives the same images."),
    }),
    files: (input) => images(input, Number(input.num_images)),
    output: (input, files) => ({ images: files, seed: input.seed ?? 42, prompt: input.prompt }),
  },
  {
    id: "demo/motion/v2/image-to-video",
    name: "Motion 2",
    category: "image-to-video",
    description: "Turns a still into a short video.",
    documented: true,
    input: z.object({
      prompt,
      image_url: z.url().describe("The first frame, as a URL or a data URI."),
      duration: z.enum(["5", "10"]).default("5").describe("Length in seconds."),
    }),
    files: (input) => [videoContent(String(input.prompt))],
    output: (_input, [video]) => ({ video }),
  },
  {
    id: "demo/scribe",
    name: "Scribe",
    category: "llm",
    description: "Answers a prompt with text.",
    documented: true,
    input: z.object({ prompt }),
    files: () => [],
    output: (input) => ({ output: `A reply to: ${input.prompt}`, partial: false }),
  },
  {
    id: "workflows/demo/poster",
    name: "Poster",
    category: "workflow",
    description: "A workflow that publishes no schema.",
    documented: false,
    input: z.object({ prompt }),
    files: (input) => images(input, 1),
    output: (_input, [poster]) => ({ output: { poster } }),
  },
];

/** The part of a model's id under which its requests live. */
export function appOf(modelId: string): string {
  return modelId.split("/", /^(workflows|comfy)\//.test(modelId) ? 3 : 2).join("/");
}

/** The request body is a `$ref` to a schema named after the model, so a client cannot guess its name. */
function openApi(model: Model): object {
  const name = `${model.name.replaceAll(" ", "")}Input`;
  const schemas = JSON.stringify(z.toJSONSchema(model.input, { io: "input" }));
  const {
    $schema: _dialect,
    $defs,
    ...input
  } = JSON.parse(schemas.replaceAll("#/$defs/", "#/components/schemas/"));
  const content = { "application/json": { schema: { $ref: `#/components/schemas/${name}` } } };
  return {
    openapi: "3.0.4",
    info: { title: model.name, version: "1.0.0" },
    paths: {
      [`/${model.id}/requests/{request_id}/status`]: { get: { responses: {} } },
      [`/${model.id}`]: { post: { requestBody: { required: true, content }, responses: {} } },
    },
    components: { schemas: { ...$defs, [name]: input } },
  };
}

/** Answers `GET /v1/models`: by `endpoint_id` or by the words of `q`, in pages. */
export function findModels(query: URLSearchParams): object {
  const ids = query.getAll("endpoint_id");
  const words = (query.get("q") ?? "").toLowerCase().split(/\s+/);
  const found = MODELS.filter(({ id, name, category, description }) => {
    const text = [id, name, category, description].join(" ").toLowerCase();
    return (ids.length === 0 || ids.includes(id)) && words.every((word) => text.includes(word));
  });
  const start = Number(query.get("cursor"));
  const end = start + Number(query.get("limit") ?? found.length);
  const expanded = query.getAll("expand").includes("openapi-3.0");
  return {
    models: found.slice(start, end).map((model) => ({
      endpoint_id: model.id,
      metadata: { display_name: model.name, category: model.category, description: model.description },
      openapi: expanded && model.documented ? openApi(model) : undefined,
    })),
    next_cursor: end < found.length ? String(end) : null,
    has_more: end < found.length,
  };
}
