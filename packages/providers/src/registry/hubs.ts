import { hub as fal } from "../fal/index.ts";
import type { ModelHub } from "../model-hub/hub.ts";
import { hub as replicate } from "../replicate/index.ts";
import { type Accounts, candidateProviders } from "./choose.ts";

/** The services that run any of their many models, in order of preference. */
export const modelHubs: readonly ModelHub[] = [fal, replicate];

/** The named hub, or else every configured one. Throws if there is none. */
export function chooseHubs(named: string | undefined, accounts: Accounts): [ModelHub, ...ModelHub[]] {
  const providers = modelHubs.map((hub) => ({ ...hub, service: hub.provider.service }));
  return candidateProviders({ kind: "fal or Replicate", providers }, named, accounts);
}
