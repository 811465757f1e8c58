import type { WaitProgress } from "@longhaul/job-engine";
import type { ServerContext } from "@modelcontextprotocol/server";

/** The protocol wants every value above the last, also while a provider has nothing new to say. */
const SMALLEST_RISE = 0.001;

/** Nothing where the client did not ask for progress. */
export function progressReporter({ mcpReq }: ServerContext): ((progress: WaitProgress) => void) | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return ({ done, total }) => {
    progress = Math.max(done, progress + SMALLEST_RISE);
    const params = {
      progressToken,
      progress,
      total: Math.max(total, progress),
      message: `${Math.floor((100 * done) / total)}% done`,
    };
    // A client that has gone needs no progress, and the wait ends through its signal.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => undefined);
  };
}
