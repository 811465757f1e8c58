import type { Finisher, Provider } from "@longhaul/contracts";
import { finishers as imageFinishers } from "@longhaul/finishers/images";
import { finishers as sheetFinishers } from "@longhaul/finishers/sheet";
import { providers as acedata } from "@longhaul/providers/acedata";
import { providers as fal } from "@longhaul/providers/fal";
import { providers as gemini } from "@longhaul/providers/gemini";
import { providers as images } from "@longhaul/providers/images";
import { providers as minimax } from "@longhaul/providers/minimax";
import { providers as openRouter } from "@longhaul/providers/openrouter";
import { providers as replicate } from "@longhaul/providers/replicate";
import { providers as sats4ai } from "@longhaul/providers/sats4ai";
import { providers as gateway } from "@longhaul/providers/videos-gateway";

/** Every server's, so that the desk and the worker can follow any job. */
export const providers: readonly Provider[] = [
  sats4ai,
  fal,
  replicate,
  minimax,
  acedata,
  gateway,
  openRouter,
  gemini,
  images,
].flat();

export const finishers: readonly Finisher[] = [...sheetFinishers, ...imageFinishers];
