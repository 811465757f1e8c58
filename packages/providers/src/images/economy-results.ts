import { appendFile, copyFile, rm } from "node:fs/promises";
import {
  type Call,
  excerpt,
  explain,
  type JobUpdate,
  type Models,
  ResultError,
  type Save,
  slug,
} from "@longhaul/contracts";
import { sum } from "es-toolkit";
import {
  type BatchResult,
  discardUpload,
  downloadResults,
  type GenerateReply,
  generateReply,
  linesOf,
  parseResultLine,
  type ResultLine,
} from "../gemini/index.ts";
import { roundUsd } from "../price.ts";
import { imageIn } from "./gemini.ts";
import { correctedUsd, imageTariff } from "./gemini-prices.ts";
import type { ImageSettings } from "./request.ts";
import { base64Image } from "./request.ts";

const MISSING = "Missing: Gemini's results had no line for it.";
const REASON_CHARACTERS = 300;

export interface KeyedPrompt {
  /** The image's number in its batch, as its file name starts: the row's key, and the saved file's role. */
  key: string;
  prompt: string;
  /** Where they are not the batch's. The model is the same throughout. */
  settings?: ImageSettings;
}

/** What an economy job's `facts` hold once it is collected. */
export interface EconomyFacts {
  /** Why there is no image, by key. */
  failures?: Record<string, string>;
}

type Collecting = Call & { save: Save };

/** What a row's line says of its cost. A line with an error has no usage, and is not billed. */
type Billing = { reply: Pick<GenerateReply, "usageMetadata">; hasImage: boolean } | "free";

interface OrderedImages {
  settings: ImageSettings;
  images: readonly KeyedPrompt[];
}

/** Saves each image of a finished batch, with one line in memory at a time. Lines are matched by key alone. */
export async function collectImages(
  result: BatchResult,
  order: OrderedImages | null,
  call: Collecting,
): Promise<JobUpdate> {
  const images = order?.images ?? [];
  const [results, aside] = [await call.inputs.stagingPath(), await call.inputs.stagingPath()];
  try {
    await downloadResults(result, results, call);
    const { failures, billings, strays, notices } = await sortLines({ results, aside }, images, call);
    if (strays > 0) notices.add(await keepAside(aside, strays, images, call));
    await discardUpload(result, call);
    return {
      usd: order ? costOf(order, billings, call.models) : undefined,
      tally: { succeeded: images.length - failures.size, failed: failures.size },
      facts: { failures: Object.fromEntries(failures) } satisfies EconomyFacts,
      notices: [...notices],
    };
  } finally {
    await Promise.all([results, aside].map((path) => rm(path, { force: true })));
  }
}

async function sortLines(
  paths: { results: string; aside: string },
  images: readonly KeyedPrompt[],
  { save, signal }: Collecting,
): Promise<{
  failures: Map<string, string>;
  billings: Map<string, Billing>;
  strays: number;
  notices: Set<string>;
}> {
  const unsaved = new Map<string | undefined, KeyedPrompt>(images.map((image) => [image.key, image]));
  const failures = new Map(images.map(({ key }) => [key, MISSING]));
  const billings = new Map<string, Billing>();
  const notices = new Set<string>();
  let strays = 0;
  for await (const text of linesOf(paths.results, signal)) {
    const line = parseResultLine(text);
    const image = unsaved.get(line?.key);
    if (!line || !image) {
      await appendFile(paths.aside, `${text}\n`);
      strays += 1;
      continue;
    }
    const { key, prompt } = image;
    const reply = generateReply.safeParse(line.response).data;
    const found = outcomeOf(line, reply);
    if (line.error) billings.set(key, "free");
    else billings.set(key, { reply: { usageMetadata: reply?.usageMetadata }, hasImage: "base64" in found });
    if ("reason" in found) {
      failures.set(key, excerpt(found.reason, REASON_CHARACTERS));
      continue;
    }
    try {
      await save({ ...base64Image(found.base64, key), name: `${key}-${slug(prompt)}` });
    } catch (error) {
      if (!(error instanceof ResultError)) throw error;
      failures.set(key, explain(error));
      continue;
    }
    for (const notice of found.notices ?? []) notices.add(notice);
    unsaved.delete(key);
    failures.delete(key);
  }
  return { failures, billings, strays, notices };
}

function outcomeOf({ error }: ResultLine, reply: GenerateReply | undefined): ReturnType<typeof imageIn> {
  if (error) return { reason: error };
  return reply ? imageIn(reply) : { reason: "Gemini's result for it could not be read." };
}

/** A row without a line, or without usage, may have been billed, so it counts at its list price. */
function costOf(
  { settings, images }: OrderedImages,
  billings: ReadonlyMap<string, Billing>,
  models: Models,
): number | undefined {
  const rows = images.map(({ key, settings: own = settings }) => {
    const { listUsd, billedUsd } = imageTariff(own, "economy", models);
    const billing = billings.get(key);
    const usd = billing === "free" ? 0 : billing && billedUsd(billing.reply, billing.hasImage);
    return { listUsd, usd: usd ?? listUsd };
  });
  return correctedUsd(totalOf(rows.map(({ usd }) => usd)), totalOf(rows.map(({ listUsd }) => listUsd)));
}

function totalOf(amounts: readonly (number | undefined)[]): number | undefined {
  return amounts.every((usd) => usd !== undefined) ? roundUsd(sum(amounts)) : undefined;
}

/** They were paid for and may hold an image, so they are kept although nobody can say whose they are. */
async function keepAside(
  path: string,
  count: number,
  [first]: readonly KeyedPrompt[],
  { save }: Collecting,
): Promise<string> {
  const name = `unmatched-lines-${first?.key}`;
  await save({ role: "unmatched", name, extension: "jsonl", write: (to) => copyFile(path, to) });
  return `${count} of the result lines had no key, a repeated key or no readable form; they are kept in ${name}.jsonl.`;
}
