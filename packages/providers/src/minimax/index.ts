import type { HailuoDraft, VideoProvider } from "../video/drafts.ts";
import { minimaxV1 } from "./v1.ts";
import { minimaxV2 } from "./v2.ts";

export const providers: readonly VideoProvider<HailuoDraft>[] = [minimaxV2, minimaxV1];
