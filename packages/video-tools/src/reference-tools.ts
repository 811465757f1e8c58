import { requiredVariables } from "@longhaul/contracts";
import { lines } from "@longhaul/formatters";
import type { Desk } from "@longhaul/job-engine";
import { defineTool, EFFECTS, listModelsTool, schemasOf, type Tool } from "@longhaul/mcp-core";
import { describeOffers, isPriced, type VideoModel, type VideoProvider } from "@longhaul/providers/video";
import { z } from "zod";
import type { Product } from "./product.ts";

const modelView = z.object({
  id: z.string(),
  provider: z.string(),
  configured: z.boolean(),
  retired: z.boolean(),
  details: z.string(),
});

const actionView = z.object({ name: z.string(), title: z.string(), arguments: z.array(z.string()) });

/** Adds the tools that describe the server. They read its catalogs and tools, so they cannot go stale. */
export function withReferenceTools(product: Product, tools: readonly Tool[]): Tool[] {
  const all: Tool[] = [...tools, listModels(product)];
  all.push(listActions(product, all));
  return all;
}

function listModels({ prefix, providers, setUp }: Product): Tool {
  const asks = providers.some(({ liveModels }) => liveModels);
  return listModelsTool({
    name: `${prefix}_list_models`,
    title: "List video models",
    description: `List the video models of each provider with their inputs, valid resolutions and lengths, prices and retirement dates, and which providers are configured. Use before choosing a model or settings; to price one exact request, use ${prefix}_generate_video with dry_run. Free, and needs no key.${asks ? " With one, it adds the provider's live list." : ""}`,
    input: {},
    annotations: asks ? EFFECTS.readsRemotely : EFFECTS.readsLocally,
    model: modelView,
    sources: (_args, desk) =>
      providers.map((provider) => ({
        title: provider.service.title,
        list: async () => viewModels(provider, desk, await liveModels(provider, desk)),
        fallback: () => viewModels(provider, desk),
      })),
    isRetired: ({ retired }) => retired,
    describe: ({ id, provider, details }) => `${id} on ${provider}: ${details}`,
    next: (models) =>
      models.some(({ configured }) => configured)
        ? `Pass one as model to ${prefix}_generate_video; an unlisted id is passed on, with its price unknown.`
        : setUp,
  });
}

async function liveModels(provider: VideoProvider, desk: Desk): Promise<VideoModel[] | undefined> {
  const { service } = provider;
  return desk.isConfigured(service) ? provider.liveModels?.(desk.connect(service)) : undefined;
}

function viewModels(
  { catalog, service }: VideoProvider,
  desk: Desk,
  models: readonly VideoModel[] = desk.models.list(catalog),
): z.output<typeof modelView>[] {
  const configured = desk.isConfigured(service);
  const needs = configured ? "" : ` Needs ${requiredVariables(service).join(" and ")}.`;
  return models.map((model) => ({
    id: model.id,
    provider: service.name,
    configured,
    retired: desk.models.isRetired(model),
    details: `${describeModel(model)}${needs}`,
  }));
}

function describeModel(model: VideoModel): string {
  const { summary, aliases, inputs, offers, checked, retires } = model;
  const priced = isPriced(model);
  const sentences = [
    retires && `Retirement date ${retires.on}${retires.mayBeServed ? ", but passed on" : ""}.`,
    retires?.successor && `Use ${retires.successor}.`,
    summary,
    aliases && `Also called ${aliases.join(", ")}.`,
    inputs && `From ${inputs.join(", ")}.`,
    (offers || priced) && `${describeOffers(model)}.`,
    priced ? checked && `Prices of ${checked}.` : "Price unknown.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function listActions({ prefix }: Product, tools: readonly Tool[]): Tool {
  return defineTool({
    name: `${prefix}_list_actions`,
    title: "List this server's tools",
    description: `List this server's tools with their arguments (* marks a required one) and the usual order of calls. Use when unsure which tool fits a request; for models and prices use ${prefix}_list_models. Free, and needs no key.`,
    input: {},
    output: z.object({ actions: z.array(actionView), next: z.string() }),
    annotations: EFFECTS.readsLocally,
    handler() {
      const actions = tools.map((tool) => {
        const { required = [] } = schemasOf(tool).input;
        const names = Object.keys(tool.input).map((name) => (required.includes(name) ? `${name}*` : name));
        return { name: tool.name, title: tool.title, arguments: names };
      });
      const next = `Generate, then call ${prefix}_get_task with the id and wait_seconds 45 until it has ended; the result lists the saved files.`;
      const rows = actions.map((action) => `${action.name}(${action.arguments.join(", ")}): ${action.title}`);
      return { text: lines(rows, next), data: { actions, next } };
    },
  });
}
