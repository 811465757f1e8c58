import type { SoraDraft, VideoProvider } from "../video/drafts.ts";
import { openRouter } from "./adapter.ts";

export const providers: readonly VideoProvider<SoraDraft>[] = [openRouter];
