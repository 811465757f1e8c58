import { z } from "zod";
import { type Reply, refuse, validate } from "../kit/index.ts";
import { imageUrl, type MinimaxOrder } from "./order.ts";

const MODELS: Record<string, { shortest: number; resolutions: string[] }> = {
  "MiniMax-H3": { shortest: 4, resolutions: ["768P", "2K"] },
  "MiniMax-H3-Highspeed": { shortest: 4, resolutions: ["480P", "768P"] },
  "MiniMax-H3-Lite": { shortest: 4, resolutions: ["480P", "768P"] },
  "MiniMax-H3-Max": { shortest: 5, resolutions: ["480P", "768P"] },
};

const MOST_PER_ROLE = {
  first_frame: 1,
  last_frame: 1,
  reference_image: 9,
  reference_video: 3,
  reference_audio: 3,
};

const uploaded = z.string().startsWith("mm_file://");
const clip = z.object({ url: uploaded.or(z.string().regex(/^(https?:\/\/|data:(video|audio)\/)/)) });

const Item = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string().regex(/\S/, "is empty").max(7000) }),
  z.object({
    type: z.literal("image_url"),
    image_url: z.object({ url: imageUrl.or(uploaded) }),
    role: z.enum(["first_frame", "last_frame", "reference_image"]).default("first_frame"),
  }),
  z.object({ type: z.literal("video_url"), video_url: clip, role: z.literal("reference_video") }),
  z.object({ type: z.literal("audio_url"), audio_url: clip, role: z.literal("reference_audio") }),
]);

const Create = z.object({
  model: z.string(),
  content: z.array(Item),
  resolution: z.string(),
  duration: z.int().max(15),
  ratio: z.enum(["adaptive", "21:9", "16:9", "4:3", "1:1", "3:4", "9:16"]).default("adaptive"),
  callback_url: z.url().optional(),
});

export function readV2Order(body: unknown, invalid: (message: string) => Reply): MinimaxOrder {
  const { model, content, resolution, duration, ratio } = validate(Create, body, invalid);
  const limits = MODELS[model] ?? refuse(invalid(`unknown model ${model}`));
  if (!limits.resolutions.includes(resolution)) refuse(invalid(`${model} does not support ${resolution}`));
  if (duration < limits.shortest) refuse(invalid(`${model} does not support ${duration}s`));

  const [prompt, ...otherTexts] = content.flatMap((item) => (item.type === "text" ? [item.text] : []));
  if (prompt === undefined || otherTexts.length > 0) refuse(invalid("content needs one text item"));

  const roles = content.flatMap((item) => (item.type === "text" ? [] : [item.role]));
  for (const [role, most] of Object.entries(MOST_PER_ROLE)) {
    if (roles.filter((each) => each === role).length > most) refuse(invalid(`at most ${most} ${role}`));
  }
  const frames = roles.some((role) => role.endsWith("_frame"));
  const references = roles.some((role) => role.startsWith("reference_"));
  if (frames && references) refuse(invalid("frames and references cannot be mixed"));
  const adapts = frames || (references && model !== "MiniMax-H3-Lite");
  if (ratio === "adaptive" && !adapts) refuse(invalid("this request needs a fixed ratio"));

  return { version: "v2", model, prompt, resolution, duration, ratio: frames ? "adaptive" : ratio };
}
