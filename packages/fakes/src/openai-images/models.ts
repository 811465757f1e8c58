import { createHash } from "node:crypto";
import type { Flavour } from "./errors.ts";

export const DEFAULT_MODELS: Record<Flavour, string[]> = {
  openai: [
    "gpt-image-2.6-flare",
    "gpt-image-2.6-sunburst",
    "gpt-image-2.5-flare",
    "gpt-image-2.5-sunburst",
    "gpt-image-2",
  ],
  nexos: ["GPT Image 2.6 Flare", "Nano Banana 2.1", "flux-1.1-pro"],
};

/** The second id under which Nexos knows a model. */
function nexosIdOf(id: string): string {
  const hex = createHash("md5").update(id).digest("hex");
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

export function offers(flavour: Flavour, models: string[], asked: string): boolean {
  return models.some((id) => id === asked || (flavour === "nexos" && nexosIdOf(id) === asked));
}

/** The list starts with a model that cannot draw, as a real one may. */
export function modelList(flavour: Flavour, models: string[]): object {
  const data = [flavour === "nexos" ? "GPT 5.6 Sol" : "gpt-5.6-sol", ...models].map((id) => ({
    id,
    object: "model",
    created: 1_790_000_000,
    owned_by: "system",
    ...(flavour === "nexos" && {
      nexos_model_id: nexosIdOf(id),
      endpoints: [models.includes(id) ? "image_generation" : "chat_completion"],
    }),
  }));
  return { object: "list", data };
}
