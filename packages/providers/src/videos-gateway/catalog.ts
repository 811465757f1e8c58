import { videoCatalog } from "../video/catalog.ts";
import { SORA_CLOSED_ON } from "../video/sora.ts";

export const DEFAULT_MODEL = "sora-2";

const HD = ["1280x720", "720x1280"];
const seconds = [4, 8, 12, 16, 20];
const retires = { on: SORA_CLOSED_ON, mayBeServed: true };

/** Only the gateway knows what it serves, and at what price. */
export const catalog = videoCatalog("videos-gateway", [
  { id: DEFAULT_MODEL, summary: "The default.", retires, offers: [{ resolutions: HD, seconds }] },
  {
    id: "sora-2-pro",
    retires,
    offers: [{ resolutions: [...HD, "1792x1024", "1024x1792", "1920x1080", "1080x1920"], seconds }],
  },
]);
