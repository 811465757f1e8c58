import { finisherLane, providerLane } from "../job/standing.ts";
import type { Lane } from "../ledger/ledger.ts";
import { idleMs } from "../waits.ts";
import { limitsOf, type Workshop } from "../workshop.ts";

/** The work that this process has the settings for. */
export function lanesOf(workshop: Workshop): Lane[] {
  const { providers, finishers, accounts, waits } = workshop;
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
      limits: limitsOf(provider, workshop),
    };
  });
  return [...providerLanes, ...groupLanes];
}
