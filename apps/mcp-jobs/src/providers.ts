import type { Finisher, Provider } from "@longhaul/job-engine";
import { providers as acedata } from "@longhaul/providers/acedata";
import { providers as fal } from "@longhaul/providers/fal";
import { providers as images } from "@longhaul/providers/images";
import { providers as minimax } from "@longhaul/providers/minimax";
import { providers as replicate } from "@longhaul/providers/replicate";
import { providers as sats4ai } from "@longhaul/providers/sats4ai";

/** Every server's, so that the desk and the worker can follow any job. */
export const providers: readonly Provider[] = [sats4ai, fal, replicate, minimax, acedata, images].flat();

export const finishers: readonly Finisher[] = [];
