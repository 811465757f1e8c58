import { acedataH3 } from "../acedata/h3.ts";
import { acedataHailuo } from "../acedata/hailuo.ts";
import { acedataSora } from "../acedata/sora.ts";
import { minimaxV1 } from "../minimax/v1.ts";
import { minimaxV2 } from "../minimax/v2.ts";
import { openRouter } from "../openrouter/adapter.ts";
import type { VideoProvider } from "../video/request.ts";
import { videosGateway } from "../videos-gateway/adapter.ts";

/** The adapters for MiniMax's models, in order of preference. */
export const hailuoProviders: readonly VideoProvider[] = [minimaxV2, minimaxV1, acedataHailuo, acedataH3];

/** The adapters for Sora and the services that replace it, in order of preference. */
export const soraProviders: readonly VideoProvider[] = [videosGateway, openRouter, acedataSora];

export const videoProviders: readonly VideoProvider[] = [...hailuoProviders, ...soraProviders];
