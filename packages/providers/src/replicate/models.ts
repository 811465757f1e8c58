import { type Call, LonghaulError } from "@longhaul/contracts";
import { z } from "zod";
import { callApi } from "../model-hub/api.ts";
import type { ModelDetails, ModelSummary } from "../model-hub/hub.ts";
import { dereference } from "../model-hub/schema.ts";
import { PHRASES } from "../phrases/index.ts";
import { lenient, unlessMissing } from "../tolerance.ts";

const INPUT = { $ref: "#/components/schemas/Input" };

const description = lenient(z.string());
const versionReply = z.object({ id: z.string().optional(), openapi_schema: z.unknown().optional() });
const modelReply = z.object({ description, latest_version: versionReply.nullish() });

/** A model's id becomes part of a URL's path, so anything that could change that path is refused. */
export function parseModelId(model: string): { name?: string; version?: string } {
  if (/^[0-9a-f]{64}$/.test(model)) return { version: model };
  const [, name, version] = /^(\w[\w.-]*\/\w[\w.-]*)(?::([\w-]+))?$/.exec(model) ?? [];
  if (name) return { name, version };
  throw new LonghaulError(`${JSON.stringify(model)} is not the id of a Replicate model`, {
    remedy: `Write it as owner/name or owner/name:version, or ${PHRASES.searchModels}`,
  });
}

export async function search(query: string, limit: number, call: Call): Promise<ModelSummary[]> {
  const { results } = await callApi(
    call,
    { method: "QUERY", url: "/models", headers: { "content-type": "text/plain" }, body: query, safe: true },
    z.object({ results: z.array(z.object({ owner: z.string(), name: z.string(), description })) }),
  );
  return results.slice(0, limit).map(({ owner, name, ...rest }) => ({ id: `${owner}/${name}`, ...rest }));
}

export function getModel(name: string, call: Call): Promise<z.output<typeof modelReply> | undefined> {
  return callApi(call, { url: `/models/${name}` }, modelReply).catch(unlessMissing);
}

export async function describe(id: string, call: Call): Promise<ModelDetails | undefined> {
  const { name, version } = parseModelId(id);
  const model = name && (await getModel(name, call));
  if (!model) return undefined;
  const wanted =
    version && version !== model.latest_version?.id
      ? await callApi(call, { url: `/models/${name}/versions/${version}` }, versionReply).catch(unlessMissing)
      : model.latest_version;
  return { id, description: model.description, schema: dereference(INPUT, wanted?.openapi_schema) };
}
