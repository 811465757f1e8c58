import { parse } from "node:path";
import { RUNNER_COMMAND, runnerIdentity } from "../background.ts";
import type { Command } from "../server-definition.ts";

export const backgroundRunner: Command = {
  name: RUNNER_COMMAND,
  summary: "Finish unfinished jobs, and then leave. A server starts this by itself",
  run: async ({ stopped }, { server, engine, settings, env }) => {
    // The host's folder could otherwise not be unmounted or, on Windows, deleted.
    process.chdir(parse(process.execPath).root);
    const departure = await engine.runInBackground(runnerIdentity(server, settings, env), stopped);
    // The ledger was deleted, so the replies to requests in flight could not be recorded. Exit without waiting.
    if (departure === "gone") process.exit(0);
    return 0;
  },
};
