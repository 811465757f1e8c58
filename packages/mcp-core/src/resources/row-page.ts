import type { RowFilter, RowPage } from "@longhaul/gallery";
import type { Desk } from "@longhaul/job-engine";
import { GroupRows, type Wording } from "@longhaul/workflows/page";
import { fileUri } from "./uris.ts";

/** It fills a grid of two, three or four columns. */
const PAGE_SIZE = 12;
/** The characters keep one read under 1 MB, in any script. */
const WORDING: Wording = {
  characters: 100_000,
  locate: (file, job) => ({ uri: fileUri(job, file), path: file.path }),
};

/** Reads only the ledger. Undefined unless the id is that of the caller's group, and it lists its rows. */
export async function readRowPage(
  { workspace }: Desk,
  id: string,
  filter: RowFilter,
  asked: number,
): Promise<RowPage | undefined> {
  const group = await workspace.storedJob(id);
  const results = group && (await workspace.storedRows(group));
  if (!results) return undefined;
  const all = new GroupRows(group, results);
  const lines = all.lines(filter);
  const page = Math.max(0, Math.min(asked, Math.ceil(lines.length / PAGE_SIZE) - 1));
  const rows = [...all.rows(lines.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE), WORDING)];
  return { ...all.summary(WORDING), rows, page, pageSize: PAGE_SIZE };
}
