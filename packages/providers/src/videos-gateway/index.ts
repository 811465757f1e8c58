import type { SoraDraft, VideoProvider } from "../video/drafts.ts";
import { videosGateway } from "./adapter.ts";

export const providers: readonly VideoProvider<SoraDraft>[] = [videosGateway];
