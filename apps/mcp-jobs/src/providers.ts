import type { Finisher } from "@longhaul/contracts";
import { finishers as imageFinishers } from "@longhaul/finishers/images";
import { finishers as sheetFinishers } from "@longhaul/finishers/sheet";

/** Every server's, so that the worker can finish any group. */
export const finishers: readonly Finisher[] = [...sheetFinishers, ...imageFinishers];
