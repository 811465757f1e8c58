import { writeFile } from "node:fs/promises";
import { isSnapshot, type Job, onlyRow, type Snapshot, type StoredRequest } from "@longhaul/contracts";
import type { Dependencies } from "../dependencies.ts";
import { keptPath } from "../files/kept.ts";
import { putFile } from "../files/store.ts";
import { LOCAL_OWNER } from "../ledger/ledger.ts";
import { workflowOf } from "../workspace.ts";
import { serviceNameOf } from "./history.ts";

/** What is left of a reply beside the job's status. */
const CHARACTERS_IN_A_REPLY = 8_000;

/** All that a job was made from, with every default filled in. A group's has its order, or else each request. */
export async function storedRequest(job: Job, deps: Dependencies): Promise<StoredRequest> {
  const value = await withCopies(await describe(job, deps), job, deps);
  if (JSON.stringify(value).length <= CHARACTERS_IN_A_REPLY) return { value };
  const path = keptPath(deps.store, job, "request.json");
  await putFile(deps.store, path, (staged) => writeFile(staged, JSON.stringify(value, null, 2)));
  return { path, link: await deps.links.to(path) };
}

async function describe(job: Job, deps: Dependencies): Promise<object> {
  const { kind, route, model, request } = job;
  if (kind !== "group") {
    const row = onlyRow(job);
    return {
      row: row?.number,
      key: row?.key,
      provider: serviceNameOf(route.provider, deps),
      model,
      input: request,
    };
  }
  const order = workflowOf(job, deps)?.orderOf?.(request);
  if (order) return { model, order };
  const members = await deps.ledger.members(job.id);
  const requests = members.map(async (member) => ({ id: member.id, ...(await describe(member, deps)) }));
  return { requests: await Promise.all(requests) };
}

/** Adds to each input file the path of our copy, while we have one and the caller can read it. */
async function withCopies(value: object, { owner }: Job, { inputs }: Dependencies): Promise<unknown> {
  const files = new Map<string, Snapshot>();
  const json = JSON.stringify(value, (_name, field: unknown) => {
    if (isSnapshot(field) && owner === LOCAL_OWNER) files.set(field.sha256, field);
    return field;
  });
  const copies = new Map<string, string | undefined>();
  for (const [hash, file] of files) copies.set(hash, await inputs.localPath(file).catch(() => undefined));
  return JSON.parse(json, (_name, field: unknown) =>
    isSnapshot(field) ? { ...field, copy: copies.get(field.sha256) } : field,
  );
}
