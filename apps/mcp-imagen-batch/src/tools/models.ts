import { formatUsd } from "@longhaul/contracts";
import type { Desk } from "@longhaul/job-engine";
import { EFFECTS, listModelsTool, type Resource } from "@longhaul/mcp-core";
import {
  type ImageModel,
  type ImageProvider,
  imageProviders,
  pricesByQuality,
  USUAL_SIZE,
} from "@longhaul/providers/images";
import { z } from "zod";
import { provider } from "../arguments.ts";

const MOST_ENABLED_MODELS = 60;

const words = z.array(z.string()).optional();
const prices = z.record(z.string(), z.number()).optional();

const listedModel = z.object({
  id: z.string(),
  provider: z.string(),
  configured: z.boolean(),
  summary: z.string().optional(),
  sizes: words,
  aspect_ratios: words,
  qualities: words,
  usd_per_image: prices,
  priced_size: z.string().optional(),
  usd_per_economy_image: prices,
  price_checked: z.string().optional(),
  retired: z.boolean(),
  ends: z.string().optional(),
  successor: z.string().optional(),
});

type ListedModel = z.output<typeof listedModel>;

export const listImageModels = listModelsTool({
  name: "list_image_models",
  title: "List image models",
  description:
    "Lists the image models of Gemini, OpenAI and Nexos with their sizes, aspect ratios, prices, retirement dates and successors, and whether each provider has a key. " +
    "Use it to choose a model, or after one was refused; for the price of a particular batch, use dry_run on start_image_batch. " +
    "It is free and needs no key. Ids that are not listed may be used, unpriced.",
  input: { provider: provider.describe("Only this provider's models. Default: all.") },
  annotations: EFFECTS.readsRemotely,
  model: listedModel,
  sources: (args, desk) =>
    imageProviders
      .filter(({ service }) => (args.provider ?? service.name) === service.name)
      .map((each) => ({
        title: each.service.title,
        list: () => modelsOnOffer(each, desk),
        fallback: () => catalogOf(each, desk),
      })),
  isRetired: ({ retired }) => retired,
  describe: describeModel,
  next: () => "Pass an id as model, or leave model out for the provider's current one.",
});

export const modelCatalog: Resource = {
  uri: "imagen://models",
  name: "Image models",
  description: "The catalog of image models, with sizes, prices and retirement dates.",
  read: ({ desk }) => ({
    models: imageProviders
      .flatMap((each) => catalogOf(each, desk))
      .sort((a, b) => Number(a.retired) - Number(b.retired)),
  }),
};

function catalogOf(provider: ImageProvider, desk: Desk): ListedModel[] {
  return desk.models.list(provider.catalog).map((entry) => listed(entry, provider, desk));
}

async function modelsOnOffer(provider: ImageProvider, desk: Desk): Promise<ListedModel[]> {
  if (!provider.enabledModels || !desk.isConfigured(provider.service)) return catalogOf(provider, desk);
  const ids = (await provider.enabledModels(desk.connect(provider.service))).slice(0, MOST_ENABLED_MODELS);
  return ids.map((id) => listed({ ...desk.models.lookUp(provider.catalog, id), id }, provider, desk));
}

function listed(entry: ImageModel, { service }: ImageProvider, desk: Desk): ListedModel {
  const byTokens = pricesByQuality(entry);
  return {
    id: entry.id,
    provider: service.name,
    configured: desk.isConfigured(service),
    summary: entry.summary,
    sizes: entry.sizes,
    aspect_ratios: entry.aspectRatios,
    qualities: entry.qualities,
    usd_per_image: byTokens ? { ...byTokens, ...entry.usdPerImage } : entry.usdPerImage,
    priced_size: byTokens && USUAL_SIZE,
    usd_per_economy_image: entry.usdPerEconomyImage,
    price_checked: entry.checked,
    retired: desk.models.isRetired(entry),
    ends: entry.retires?.on,
    successor: entry.retires?.successor,
  };
}

function describeModel(model: ListedModel): string {
  const priced = (usd: Record<string, number> = {}): string =>
    Object.entries(usd)
      .map(([size, amount]) => `${size} ${formatUsd(amount)}`)
      .join(", ");
  return [
    `${model.id} (${model.provider}${model.configured ? "" : ", no key"})`,
    model.summary,
    !model.retired &&
      (priced(model.usd_per_image) || `${model.sizes?.join(", ") ?? ""} price unknown`.trim()),
    model.priced_size && `prices at ${model.priced_size}`,
    !model.retired && model.usd_per_economy_image && `economy ${priced(model.usd_per_economy_image)}`,
    model.aspect_ratios?.join(" "),
    model.qualities && `quality ${model.qualities.join(", ")}`,
    model.ends && `${model.retired ? "retired" : "ends"} ${model.ends}`,
    model.successor && `successor ${model.successor}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
