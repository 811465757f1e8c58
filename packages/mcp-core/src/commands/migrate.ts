import { LonghaulError } from "@longhaul/contracts";
import { plural } from "@longhaul/formatters";
import type { Command } from "../server-definition.ts";

export const migrate: Command = {
  name: "migrate",
  usage: "[--owner <name>]",
  summary: "Copy the embedded ledger, with its files, into the database of LONGHAUL_DATABASE_URL",
  options: { owner: { type: "string" } },
  run: async ({ values }, { settings, storage: { database, store } }) => {
    if (!database)
      throw new LonghaulError("There is no database to copy to", { remedy: "Set LONGHAUL_DATABASE_URL" });
    const { moveEmbeddedLedger } = await import("@longhaul/job-engine/team");
    const owner = values.owner === undefined ? undefined : String(values.owner).trim();
    const { jobs, added, unsent } = await moveEmbeddedLedger({ settings, database, store, owner });
    console.log(
      `Copied ${plural(added, "job")} to ${database.description}; ${jobs - added} had been copied before.`,
    );
    if (unsent > 0)
      console.log(`${plural(unsent, "unsent job")} will be sent from there, and not from here.`);
    return 0;
  },
};
