import { type Catalog, formatUsd, LonghaulError, modelEntry } from "@longhaul/contracts";
import { z } from "zod";

const input = z.enum(["text", "first frame", "last frame", "references"]);

/** What a video is made from. `last frame` also covers a first and a last frame together. */
export type Input = z.output<typeof input>;

/** Every pairing of these resolutions and lengths can be bought, at this price. */
const offer = z.object({
  resolutions: z.array(z.string()).min(1),
  seconds: z.array(z.int().positive()).min(1),
  usd: z.number().min(0).optional(),
  usdPerSecond: z.number().min(0).optional(),
  /** Default: all of the model's. */
  inputs: z.array(input).optional(),
});

const videoModel = modelEntry.extend({
  /** Default: not checked. */
  inputs: z.array(input).optional(),
  /** The first offer that fits a request supplies its defaults. Without offers, settings are not checked. */
  offers: z.array(offer).optional(),
  /** Reference images beyond this many cost extra. */
  includedImages: z.int().optional(),
  /**
   * If set, reference video is priced at the output's rate a second. If not, neither it nor extra images have a
   * price.
   */
  usdPerExtraImage: z.number().min(0).optional(),
});

type Offer = z.output<typeof offer>;
export type VideoModel = z.output<typeof videoModel>;

interface RequestedSettings {
  input: Input;
  resolution: string | undefined;
  duration: number | undefined;
}

export interface Settings {
  resolution: string | undefined;
  duration: number | undefined;
  usd?: number;
}

export function videoCatalog(name: string, entries: readonly VideoModel[]): Catalog<VideoModel> {
  return { name, schema: videoModel, entries };
}

/** Completes and prices the settings, or refuses them. What the catalog does not know passes unpriced. */
export function chooseSettings(
  model: VideoModel | undefined,
  { input, resolution, duration }: RequestedSettings,
): Settings {
  if (model?.inputs && !model.inputs.includes(input)) {
    throw new LonghaulError(
      `${model.id} cannot make a video from ${input === "text" ? "text alone" : input}`,
      {
        remedy: `It needs ${model.inputs.join(" or ")}, at ${describeOffers(model)}. Change the input or the model`,
      },
    );
  }
  if (!model?.offers) return { resolution, duration };

  for (const { resolutions, seconds, inputs, usd, usdPerSecond } of model.offers) {
    const chosen = resolutions.find((each) => each.toLowerCase() === (resolution ?? each).toLowerCase());
    const length = seconds.find((each) => each === (duration ?? each));
    if (!chosen || !length || inputs?.includes(input) === false) continue;
    const byLength = usdPerSecond === undefined ? undefined : Number((usdPerSecond * length).toFixed(6));
    return { resolution: chosen, duration: length, usd: usd ?? byLength };
  }
  const asked = [resolution && `at ${resolution}`, duration && `for ${duration} s`].filter(Boolean).join(" ");
  throw new LonghaulError(`${model.id} cannot make a video ${asked} from ${input}`, {
    remedy: `The valid combinations are ${describeOffers(model)}`,
  });
}

export function describeOffers({ offers = [] }: VideoModel): string {
  return offers.map(describeOffer).join("; ") || "the provider's own settings";
}

function describeOffer({ resolutions, seconds, inputs, usd, usdPerSecond }: Offer): string {
  const remarks = [
    usd !== undefined && formatUsd(usd),
    usdPerSecond !== undefined && `${formatUsd(usdPerSecond)} a second`,
    inputs && `${inputs.join(" or ")} only`,
  ].filter(Boolean);
  const combination = `${resolutions.join("/")} for ${describeSeconds(seconds)} s`;
  return remarks.length > 0 ? `${combination} (${remarks.join(", ")})` : combination;
}

function describeSeconds(seconds: readonly number[]): string {
  const [shortest, longest] = [Math.min(...seconds), Math.max(...seconds)];
  const isRange = seconds.length > 2 && longest - shortest + 1 === seconds.length;
  return isRange ? `${shortest} to ${longest}` : seconds.toSorted((a, b) => a - b).join("/");
}
