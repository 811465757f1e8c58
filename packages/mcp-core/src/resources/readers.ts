import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { unescape as decode } from "node:querystring";
import { buffer } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import type { JobReport } from "@longhaul/contracts";
import { pageOf, viewJobInFull } from "@longhaul/formatters";
import type { Cards } from "@longhaul/gallery";
import type { Desk } from "@longhaul/job-engine";
import { ProtocolError, ProtocolErrorCode, ResourceNotFoundError } from "@modelcontextprotocol/server";
import { DEMO_NOTICE } from "../runtime.ts";
import type { Runtime } from "../server-definition.ts";
import { cardOf } from "./card.ts";
import { readRowPage } from "./row-page.ts";
import {
  entriesOf,
  entryOf,
  type FileEntry,
  outputsOf,
  PIECE_BYTES,
  piecesOf,
  reportsOn,
  WHOLE_FILE_BYTES,
} from "./saved-files.ts";
import { listToolOf } from "./tool-calls.ts";
import type { TEMPLATES } from "./uris.ts";

const MAX_CARDS = 12;

interface ReadRequest {
  uri: string;
  /** As they stand in the URI, still encoded. */
  variables: Record<string, string | string[]>;
  desk: Desk;
  runtime: Runtime;
}

type Content = { mimeType: string } & ({ text: string } | { blob: string });

/** Every read starts from the caller's own jobs. No part of a URI ever becomes part of a path. */
export const READERS: Record<keyof typeof TEMPLATES, (request: ReadRequest) => Promise<Content>> = {
  job: async (request) => {
    const report = await findJob(request);
    const files = entriesOf(report).map(({ uri, mimeType, file }) => ({ uri, mimeType, bytes: file.bytes }));
    const demo = request.runtime.demo ? DEMO_NOTICE : undefined;
    return json({ demo, job: viewJobInFull(report, Date.now()), resources: pageOf(files).items });
  },

  file: async (request) => {
    const { name, mimeType, file, path } = await findFile(request);
    if (file.bytes > WHOLE_FILE_BYTES) {
      const pieces = `${request.uri}/pieces/0 to /${piecesOf(file) - 1}`;
      throw invalidParams(`${name} is too large for one message. Open ${file.path}, or read ${pieces}.`);
    }
    return { mimeType, blob: await readBytes(path, 0, WHOLE_FILE_BYTES) };
  },

  piece: async (request) => {
    const { file, path } = await findFile(request);
    const index = Number(request.variables.index);
    // A file that fills its last piece has an empty one after it, so a short piece always marks the end.
    if (!Number.isInteger(index) || index < 0 || index * PIECE_BYTES > file.bytes)
      throw new ResourceNotFoundError(request.uri);
    return {
      mimeType: "application/octet-stream",
      blob: await readBytes(path, index * PIECE_BYTES, PIECE_BYTES),
    };
  },

  rows: async (request) => {
    const { name, path } = await findFile(request);
    const { firstRows } = await import("./first-rows.ts");
    return json(await firstRows(path, name));
  },

  link: async (request) => {
    const { link, path } = (await findEntry(request)).file;
    return json({ url: link ?? pathToFileURL(path).href });
  },

  group: async ({ uri, variables: { id, filter, page }, desk }) => {
    const isValid = (filter === "all" || filter === "failed") && /^\d{1,9}$/.test(String(page));
    const rows = isValid && (await readRowPage(desk, decode(String(id)), filter, Number(page)));
    if (!rows) throw new ResourceNotFoundError(uri);
    return json(rows);
  },

  cards: async ({ variables, desk, runtime }) => {
    const ids = [variables.ids ?? []].flat();
    if (ids.length > MAX_CARDS) throw invalidParams(`At most ${MAX_CARDS} cards can be read at once.`);
    const reports = await reportsOn(
      ids.map((id) => decode(id)),
      desk,
    );
    return json({
      cards: reports.map((report) => cardOf(report, runtime)),
      demo: runtime.demo,
      listTool: listToolOf(runtime),
    } satisfies Cards);
  },
};

async function findJob({ uri, variables, desk }: ReadRequest): Promise<JobReport> {
  const [report] = await reportsOn([decode(String(variables.id))], desk);
  if (!report) throw new ResourceNotFoundError(uri);
  return report;
}

async function findEntry(request: ReadRequest): Promise<FileEntry> {
  const report = await findJob(request);
  const entry = [...entriesOf(report), ...outputsOf(report)].find(isAskedFor(request));
  if (!entry) throw new ResourceNotFoundError(request.uri);
  return entry;
}

/** Finds a file with its current size, since the user may have edited it after it was saved. */
async function findFile(request: ReadRequest): Promise<FileEntry & { path: string }> {
  const { variables, desk } = request;
  const measured = async (entry: FileEntry): Promise<FileEntry & { path: string }> => {
    const path = await desk.files.localPath(entry.file);
    return { ...entry, path, file: { ...entry.file, bytes: (await stat(path)).size } };
  };
  // A report looks at all of a job's files, of which a batch may have a thousand, so its own list is tried first.
  const job = await desk.workspace.storedJob(decode(String(variables.id)));
  const own = job?.files.map((file) => entryOf(job, file)).findLast(isAskedFor(request));
  return (own && (await measured(own).catch(() => undefined))) ?? measured(await findEntry(request));
}

function isAskedFor({ variables }: ReadRequest): (entry: FileEntry) => boolean {
  const wanted = decode(String(variables.name));
  return ({ name }) => name === wanted;
}

async function readBytes(path: string, start: number, most: number): Promise<string> {
  return (await buffer(createReadStream(path, { start, end: start + most - 1 }))).toString("base64");
}

function json(value: unknown): Content {
  return { mimeType: "application/json", text: JSON.stringify(value) };
}

function invalidParams(message: string): ProtocolError {
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}
