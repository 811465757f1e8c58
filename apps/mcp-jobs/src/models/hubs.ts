import type { ModelHub } from "@longhaul/providers/model-hub";
import { modelHubs } from "@longhaul/providers/registry";
import { z } from "zod";

export const hubName = z.enum(modelHubs.map(({ provider }) => provider.service.name)).optional();
export const hubArgument = hubName.describe("Default: the first of these that has a key.");
export const modelId = z.string().trim().min(1).max(300);

/** Where else to look for a model that the default provider lacks. */
export function adviseOther(other: ModelHub | undefined): string | undefined {
  const service = other?.provider.service;
  return service && `If it is a model on ${service.title}, pass provider "${service.name}"`;
}
