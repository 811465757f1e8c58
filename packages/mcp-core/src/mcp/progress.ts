import type { WaitProgress } from "@longhaul/job-engine";
import type { ServerContext } from "@modelcontextprotocol/server";

/** MCP requires progress to increase with every notification, even when the provider reports no change. */
const MIN_INCREMENT = 0.001;

/** Sends a wait's progress as notifications. Undefined if the client did not ask for them. */
export function progressReporter({ mcpReq }: ServerContext): ((progress: WaitProgress) => void) | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return ({ done, total }) => {
    progress = Math.max(done, progress + MIN_INCREMENT);
    const params = {
      progressToken,
      progress,
      total: Math.max(total, progress),
      message: `${Math.floor((100 * done) / total)}% done`,
    };
    // This fails only if the client has disconnected, and then the abort signal ends the wait.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => undefined);
  };
}
