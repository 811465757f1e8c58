import type { Provider } from "@longhaul/contracts";
import type { ModelHub } from "../model-hub/hub.ts";
import { describe, search } from "./models.ts";
import { fal } from "./queue.ts";
import { maxFileBytes } from "./storage.ts";

export const hub: ModelHub = { provider: fal, maxFileBytes, search, describe };

export const providers: readonly Provider[] = [fal];
