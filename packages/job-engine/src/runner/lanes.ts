import { type Dependencies, limitsOf } from "../dependencies.ts";
import { finisherLane, providerLane } from "../job/steps.ts";
import type { Lane } from "../ledger/ledger.ts";
import { idleMs } from "../waits.ts";

/** The work that this process has the settings for. */
export function lanesOf(deps: Dependencies): Lane[] {
  const { providers, finishers, accounts, waits } = deps;
  const groupLanes = [undefined, ...finishers.map(({ name }) => name)].map((name) => ({
    name: finisherLane(name),
    limits: { pollMs: idleMs(waits) },
  }));
  const providerLanes = providers.flatMap((provider) => {
    const account = accounts.usable(provider.service);
    if (!account) return [];
    return {
      name: providerLane(provider.name, account.baseUrl),
      keyId: account.keyId,
      limits: limitsOf(provider, deps),
    };
  });
  return [...providerLanes, ...groupLanes];
}
