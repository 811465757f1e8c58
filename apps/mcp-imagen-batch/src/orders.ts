import type { Order } from "@longhaul/job-engine";
import { economyImages, type ImageProvider, type ImageSettings, inParts } from "@longhaul/providers/images";

export interface Wanted {
  settings: ImageSettings;
  images: readonly { number: number; prompt: string }[];
}

type Purchases = Pick<Order, "provider" | "items">;

/** A purchase for each image, so that a crash can put in doubt only those in flight. */
export function oneByOne(provider: ImageProvider, { settings, images }: Wanted): Purchases {
  const items = images.map(({ number, prompt }) => ({
    draft: { ...settings, prompt },
    label: prompt,
    position: number - 1,
  }));
  return { provider, items };
}

/** A purchase for each part. `total` is the size of the whole batch, to which numbers are padded. */
export function inEconomy({ settings, images }: Wanted, total: number): Purchases {
  const keyed = images.map(({ number, prompt }) => ({
    key: String(number).padStart(String(total).length, "0"),
    prompt,
  }));
  const items = inParts({ settings, images: keyed }).map((draft) => ({
    draft,
    label: draft.images[0]?.prompt ?? "",
  }));
  return { provider: economyImages, items };
}
