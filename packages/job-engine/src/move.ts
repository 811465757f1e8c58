import { copyFile } from "node:fs/promises";
import { relative, sep } from "node:path";
import type { Destination, Job } from "@longhaul/contracts";
import { hasEnded, isUnsent, LonghaulError } from "@longhaul/contracts";
import { embeddedDatabase, embeddedStore } from "./embedded.ts";
import { keptFolder } from "./files/kept.ts";
import { statFile } from "./files/local-store.ts";
import { Space } from "./files/space.ts";
import { type FileStore, putFile } from "./files/store.ts";
import { patched } from "./job/outcomes.ts";
import type { Change } from "./job/transition.ts";
import { BUDGET_RECORD, LOCAL_OWNER } from "./ledger/ledger.ts";
import type { Database } from "./ledger/sql.ts";
import { handOver, takeIn } from "./ledger/transfer.ts";
import { update } from "./ledger/update.ts";
import type { EngineSettings } from "./settings.ts";

export interface Move {
  settings: EngineSettings;
  database: Database;
  /** Default: this machine's disk, where the files already are. */
  store?: FileStore;
  /** Who gets the jobs that were made without authentication. Default: they stay the local user's. */
  owner?: string;
}

/**
 * Copies the embedded ledger into a team's database, with its files where the team keeps them elsewhere.
 * What is unsent ends as cancelled in the embedded ledger, so that it is not bought from both.
 */
export async function moveEmbeddedLedger(
  move: Move,
): Promise<{ jobs: number; added: number; unsent: number }> {
  const { settings, database, store = embeddedStore(settings), owner = LOCAL_OWNER } = move;
  const source = embeddedDatabase(settings);
  if (!source.exists())
    throw new LonghaulError(`There is no ledger at ${source.description}`, {
      remedy: "Set LONGHAUL_HOME to its folder",
    });
  await database.verify();
  await store.probe(store.workFolder);

  try {
    const { jobs, requests, records, claims } = await source.write(handOver);
    const owned = <Row extends { owner: string }>(row: Row): Row => ({ ...row, owner: row.owner || owner });
    const spools = await copyFolder(embeddedStore(settings), store, ({ workFolder }) => workFolder);
    await copyFolder(embeddedStore(settings), store, keptFolder);
    const moved: Job[] = [];
    for (const job of jobs.map(owned)) {
      const stays = job.owner === LOCAL_OWNER && !store.resultsFolder;
      moved.push(stays ? job : await rehoused(job, new Space(job.owner, store, settings), store, spools));
    }
    const added = await database.write((session) =>
      takeIn(
        {
          jobs: moved,
          requests: requests.map(owned),
          claims: claims.map(owned),
          records: records.map((record) => (record.kind === BUDGET_RECORD.kind ? record : owned(record))),
        },
        session,
      ),
    );

    const event = { type: "ended", state: "cancelled", reason: `Moved to ${database.description}.` } as const;
    const unsent = jobs.filter(isUnsent).map(({ id }) => ({ id, event }));
    // These groups could order more by themselves, such as the rows of a sheet that is yet to be read.
    const ordering = jobs.filter((job) => job.extended && !hasEnded(job));
    const stopped = ordering.map(({ id }): Change => ({ id, event: { type: "cancel" } }));
    await source.write((session) => update([...stopped, ...unsent], session));
    return { jobs: jobs.length, added, unsent: unsent.length };
  } finally {
    await source.close();
  }
}

/** Returns a map from each file's old path to its new one. */
async function copyFolder(
  from: FileStore,
  to: FileStore,
  folderIn: (store: FileStore) => string,
): Promise<Map<string, string>> {
  const copies = new Map<string, string>();
  for await (const { path } of from.list(folderIn(from))) {
    const copy = to.join(folderIn(to), ...relative(folderIn(from), path).split(sep));
    copies.set(path, await copied(path, copy, to));
  }
  return copies;
}

async function rehoused(job: Job, space: Space, store: FileStore, spools: Map<string, string>): Promise<Job> {
  const placed = (destination: Destination): Destination => ({
    ...destination,
    folder: space.place(destination.folder),
  });
  const files = [];
  for (const file of job.files) {
    const path = await copied(file.path, space.place(file.path), store);
    files.push({ ...file, path, destination: placed(file.destination), savedAt: Date.now() });
  }
  const deliveries = job.deliveries?.map((delivery) =>
    "spooled" in delivery
      ? { ...delivery, spooled: spools.get(delivery.spooled) ?? delivery.spooled }
      : delivery,
  );
  return patched(job, { files, deliveries, destinations: job.destinations.map(placed) });
}

async function copied(from: string, to: string, store: FileStore): Promise<string> {
  if ((await statFile(from)) && !(await store.stat(to)))
    await putFile(store, to, (staged) => copyFile(from, staged));
  return to;
}
