import { LonghaulError, requiredVariables, type Snapshot } from "@longhaul/contracts";
import type { Desk } from "@longhaul/job-engine";
import { type ImageProvider, type ImageSettings, imageProviders } from "@longhaul/providers/images";
import type { Look } from "./arguments.ts";

const REFERENCE_BYTES = 50e6;

/** Settles who draws and with what, and takes copies of the references, all before any purchase. */
export async function chooseSettings(
  look: Look,
  desk: Desk,
): Promise<{ provider: ImageProvider; settings: ImageSettings }> {
  const provider = chooseProvider(look, desk);
  // A retirement says more than a missing key does.
  if (look.model) desk.models.resolve(provider.catalog, look.model);
  const call = desk.connect(provider.service);

  const references: Snapshot[] = [];
  for (const source of look.reference_images ?? []) {
    references.push(await desk.files.snapshot(source, { maxBytes: REFERENCE_BYTES, http: call.http }));
  }
  const { size, quality, style, aspect_ratio: aspectRatio } = look;
  const model = look.model || (await provider.defaultModel(call));
  return { provider, settings: { model, size, quality, style, aspectRatio, references } };
}

function chooseProvider({ provider, model }: Look, desk: Desk): ImageProvider {
  const named = imageProviders.find(({ service }) => service.name === provider);
  const configured = imageProviders.filter(({ service }) => desk.isConfigured(service));
  const chosen = named ?? (model ? providerOf(model, configured, desk) : undefined) ?? configured[0];
  if (chosen) return chosen;
  const keys = imageProviders.flatMap(({ service }) => requiredVariables(service));
  throw new LonghaulError("No image provider is configured", {
    remedy: `Set one of ${keys.join(", ")} in this server's environment and restart it`,
  });
}

/** Of those that know a model, one that has a key and still serves it comes first. A gateway may have anything. */
function providerOf(
  model: string,
  configured: readonly ImageProvider[],
  { models }: Desk,
): ImageProvider | undefined {
  const knows = ({ catalog, family }: ImageProvider): boolean =>
    models.lookUp(catalog, model) !== undefined || family?.test(model) === true;
  const refuses = ({ catalog }: ImageProvider): boolean => {
    const entry = models.lookUp(catalog, model);
    return entry !== undefined && models.isRetired(entry) && !entry.retires?.mayBeServed;
  };
  const gateway = configured.find(({ family }) => !family);
  const maker = imageProviders.find((each) => each.family && knows(each));
  return configured.find((each) => knows(each) && !refuses(each)) ?? (maker && (gateway ?? maker));
}
