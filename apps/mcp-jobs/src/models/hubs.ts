import { LonghaulError, requiredVariables } from "@longhaul/contracts";
import type { Desk } from "@longhaul/job-engine";
import { hub as fal } from "@longhaul/providers/fal";
import type { ModelHub } from "@longhaul/providers/model-hub";
import { hub as replicate } from "@longhaul/providers/replicate";
import { z } from "zod";

const HUBS = { fal, replicate };

export const hubName = z.enum(["fal", "replicate"]).optional();
export const hubArgument = hubName.describe("Default: the first of these that has a key.");
export const modelId = z.string().trim().min(1).max(300);

/** The one that is named, or else all that have a key, in order of preference. */
export function hubsFor(name: z.output<typeof hubName>, desk: Desk): [ModelHub, ...ModelHub[]] {
  if (name) return [HUBS[name]];
  const [first, ...rest] = Object.values(HUBS).filter(({ provider }) => desk.isConfigured(provider.service));
  if (first) return [first, ...rest];
  const variables = Object.values(HUBS).flatMap(({ provider }) => requiredVariables(provider.service));
  throw new LonghaulError("Neither fal nor Replicate is configured", {
    remedy: `Set ${variables.join(" or ")} in this server's environment and restart it`,
  });
}

/** Where else to look for a model that the default provider lacks. */
export function adviseOther(other: ModelHub | undefined): string | undefined {
  const service = other?.provider.service;
  return service && `If it is a model on ${service.title}, pass provider "${service.name}"`;
}
