import { z } from "zod";
import type { Order } from "../kit/index.ts";

export interface AceDataOrder extends Order {
  /** Each service knows only its own tasks. */
  service: "sora" | "hailuo" | "minimax";
  /** The body as it was sent, which the task's record repeats. */
  request?: unknown;
}

const delivery = { async: z.boolean().optional(), callback_url: z.url().optional() };
const publicUrl = z.url({ protocol: /^https?$/ });

const sora = {
  ...delivery,
  prompt: z.string().min(1),
  model: z.enum(["sora-2", "sora-2-pro"]),
  image_urls: z.array(publicUrl).optional(),
};

const SoraV1 = z
  .object({
    ...sora,
    version: z.literal("1.0").optional(),
    duration: z.literal([10, 15, 25]).optional(),
    size: z.enum(["small", "large"]).optional(),
    orientation: z.enum(["landscape", "portrait"]).optional(),
    character_url: publicUrl.optional(),
    character_start: z.int().min(0).optional(),
    character_end: z.int().optional(),
  })
  .refine(({ model, duration }) => duration !== 25 || model === "sora-2-pro", "25 seconds needs sora-2-pro")
  .refine(
    ({ character_url: url, character_start: start = Number.NaN, character_end: end = Number.NaN }) =>
      url === undefined || [1, 2, 3].includes(end - start),
    "character_start and character_end must be 1 to 3 seconds apart",
  );

const SoraV2 = z.object({
  ...sora,
  version: z.literal("2.0"),
  duration: z.literal([4, 8, 12]).optional(),
  size: z.enum(["720x1280", "1280x720", "1024x1792", "1792x1024"]).optional(),
});

const Hailuo = z
  .object({
    ...delivery,
    action: z.literal("generate"),
    prompt: z.string().default(""),
    model: z.enum(["minimax-t2v", "minimax-i2v", "minimax-i2v-director"]).default("minimax-t2v"),
    first_image_url: publicUrl.optional(),
  })
  .refine((body) => body.model === "minimax-t2v" || body.first_image_url, "first_image_url is required");

/** The body of MiniMax's v2. */
const Minimax = z
  .object({
    ...delivery,
    model: z.literal("MiniMax-H3"),
    content: z.tuple([z.object({ text: z.string().min(1) })], z.unknown()),
    resolution: z.enum(["768P", "2K"]),
    duration: z.int().min(4).max(15),
  })
  .transform((body) => ({ ...body, prompt: body.content[0].text }));

type Submission = Order & z.infer<z.ZodObject<typeof delivery>>;

export const SUBMISSIONS: Record<AceDataOrder["service"], z.ZodType<Submission>> = {
  sora: z.discriminatedUnion("version", [SoraV1, SoraV2]),
  hailuo: Hailuo,
  minimax: Minimax,
};
