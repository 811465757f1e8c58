import { type Call, LonghaulError } from "@longhaul/contracts";
import { z } from "zod";
import { callApi } from "../model-hub/api.ts";
import type { ModelDetails, ModelSummary } from "../model-hub/hub.ts";
import { dereference } from "../model-hub/schema.ts";
import { lenient, unlessMissing } from "../tolerance.ts";
import { hostOf } from "./service.ts";

const text = lenient(z.string());

const listedModel = z.object({
  endpoint_id: z.string(),
  metadata: z.object({ description: text, category: text }).catch({}),
  openapi: z.unknown().optional(),
});

const paths = z.object({ paths: z.record(z.string(), z.unknown()) });
const submission = z.object({
  post: z.object({
    requestBody: z.object({ content: z.object({ "application/json": z.object({ schema: z.unknown() }) }) }),
  }),
});

async function listModels(
  query: Record<string, string | number>,
  call: Call,
): Promise<z.output<typeof listedModel>[]> {
  const host = hostOf(call, "FAL_API_URL");
  if (!host)
    throw new LonghaulError(
      "FAL_QUEUE_URL is set and FAL_API_URL is not, so fal's models cannot be looked up",
    );
  const list = z.object({ models: z.array(listedModel) });
  return (await callApi(call, { url: `${host}/v1/models`, query }, list)).models;
}

export async function search(query: string, limit: number, call: Call): Promise<ModelSummary[]> {
  const models = await listModels({ q: query, limit }, call);
  return models.slice(0, limit).map(({ endpoint_id: id, metadata }) => ({ id, ...metadata }));
}

export async function describe(id: string, call: Call): Promise<ModelDetails | undefined> {
  const models = await listModels({ endpoint_id: id, expand: "openapi-3.0" }, call).catch(unlessMissing);
  const model = models?.find(({ endpoint_id }) => endpoint_id === id);
  if (!model) return undefined;
  const operations = paths.safeParse(model.openapi).data?.paths ?? {};
  const [post] = [operations[`/${id}`], ...Object.values(operations)].flatMap(
    (path) => submission.safeParse(path).data?.post ?? [],
  );
  return {
    id,
    ...model.metadata,
    schema: dereference(post?.requestBody.content["application/json"].schema, model.openapi),
  };
}
