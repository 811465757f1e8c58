import { explain, LonghaulError } from "@longhaul/contracts";
import { excerpt, lines, pageOf, plural } from "@longhaul/formatters";
import { defineTool, EFFECTS } from "@longhaul/mcp-core";
import { chooseHubs } from "@longhaul/providers/registry";
import { z } from "zod";
import { hubName } from "./hubs.ts";

const DESCRIPTION_CHARACTERS = 160;

export const findModels = defineTool({
  name: "find_models",
  title: "Search fal's and Replicate's models",
  toolset: "models",
  description:
    "Search the live catalogs of fal and Replicate, and give each match's provider, id and a line about it. Use it when the user names a task and not a model, then call describe_model before submit_job; for Sats4AI use list_models. Free, but needs the provider's key. It gives no prices. If one provider cannot be searched, the other's matches still come, with a notice.",
  input: {
    query: z.string().trim().min(1).max(200).describe("A few words, such as upscale or image to video."),
    provider: hubName.describe("Default: each that has a key."),
    limit: z.int().min(1).max(25).default(10).describe("The most matches from each provider."),
  },
  output: z.object({
    models: z.array(
      z.object({
        provider: z.string(),
        id: z.string(),
        category: z.string().optional(),
        description: z.string(),
      }),
    ),
    notices: z.array(z.string()).optional(),
    next: z.string(),
  }),
  annotations: EFFECTS.readsRemotely,
  handler: async ({ query, provider, limit }, { desk }) => {
    const searches = await Promise.allSettled(
      chooseHubs(provider, desk).map(async ({ provider: { service }, search }) =>
        (await search(query, limit, desk.connect(service))).map(({ description = "", ...model }) => ({
          provider: service.name,
          ...model,
          description: excerpt(description.replace(/\s+/g, " "), DESCRIPTION_CHARACTERS),
        })),
      ),
    );
    const notices = searches.flatMap((search) =>
      search.status === "rejected" ? explain(search.reason) : [],
    );
    if (notices.length === searches.length) throw new LonghaulError(notices.join(" "));

    const models = pageOf(
      searches.flatMap((search) => (search.status === "fulfilled" ? search.value : [])),
    ).items;
    const next =
      models.length > 0
        ? "Call describe_model with a provider and an id for its inputs."
        : "Try fewer or other words.";
    const rows = models.map(
      ({ provider, id, category, description }) =>
        `${provider} ${id}${category ? ` (${category})` : ""}: ${description}`,
    );
    return {
      text: lines(`${plural(models.length, "model")} found.`, rows, notices, next),
      data: { models, notices: notices.length > 0 ? notices : undefined, next },
    };
  },
});
