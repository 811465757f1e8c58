import { LonghaulError, type Models, type ResolvedModel } from "@longhaul/contracts";
import { type GeminiModel, geminiCatalog } from "./catalog.ts";

/** Refuses a retired model, and one of the wrong kind. */
export function chooseModel(
  name: string,
  kind: GeminiModel["kind"],
  models: Models,
): ResolvedModel<GeminiModel> {
  const model = models.resolve(geminiCatalog, name.trim().replace(/^models\//, ""));
  if (!model.entry || model.entry.kind === kind) return model;
  const fitting = liveModels(models).filter((entry) => entry.kind === kind);
  throw new LonghaulError(`${model.id} is not a model for ${kind === "text" ? "text" : "embeddings"}`, {
    remedy: `Use one of ${fitting.map(({ id }) => id).join(", ")}`,
  });
}

export function liveModels(models: Models): GeminiModel[] {
  return models.list(geminiCatalog).filter((entry) => !models.isRetired(entry));
}
