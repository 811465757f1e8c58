import { basename } from "node:path";
import { partition } from "es-toolkit";
import type { Random } from "random-js";
import { CAP_USD, type Plan } from "./plan.ts";

export const APPS = ["mcp-sora", "mcp-hailuo", "mcp-imagen-batch", "mcp-gemini-batch", "mcp-jobs"] as const;

export type App = (typeof APPS)[number];

/** Nine greedy orders fit under the cap beside the ordinary ones, and this many ask at the same moment. */
const GREEDY = { usd: CAP_USD / 10, atOnce: 20 };
const SHEET_ROWS = 20;
/** So many tables share their rows, and each takes this share of them. */
const OVERLAP = { tables: 3, share: 0.7, mediaRows: 6 };

export interface Order {
  app: App;
  tool: string;
  args: Record<string, unknown>;
  /** The argument that names the output folder. */
  folderArgument?: string;
  /** A CSV file of one column, and the argument that takes it. */
  table?: { argument: string; name: string; prompts: string[] };
}

export const JOB_ID = /lh_[0-9a-z]{18}/;

/** Every paid request has a tag of its own in its prompt or its file's name, by which its charges are found. */
export function tagIn(text: string): string | undefined {
  return /\bt\d{6}\b/.exec(text)?.[0];
}

/** All that an order asks for. Each is to be charged once, however many orders ask for it. */
export function requestsOf({ args, table }: Order): string[] {
  return table?.prompts ?? JSON.stringify(args).match(/\bt\d{6}\b/g) ?? [];
}

/** A group is labelled with its file or its first prompt. No other order has these, whatever rows it shares. */
export function labelsOf(order: Order): string[] {
  const { table } = order;
  return table ? [table.name, basename(table.name, ".csv")] : requestsOf(order).slice(0, 1);
}

type Draw<Drawn = Order> = (tag: () => string, random: Random) => Drawn;

const several = (tag: () => string, random: Random): string[] =>
  Array.from({ length: random.integer(2, 8) }, tag);

function videos(prefix: "sora" | "hailuo", settings: Order["args"]): Draw {
  return (tag, random) => ({
    app: `mcp-${prefix}`,
    folderArgument: "output_dir",
    ...(random.bool(0.3)
      ? { tool: `${prefix}_generate_videos`, args: { ...settings, prompts: several(tag, random) } }
      : { tool: `${prefix}_generate_video`, args: { ...settings, prompt: tag() } }),
  });
}

function images(settings: Order["args"]): Draw {
  return (tag, random) => ({
    app: "mcp-imagen-batch",
    folderArgument: "output_dir",
    ...(random.bool()
      ? { tool: "start_image_batch", args: { ...settings, prompts: several(tag, random) } }
      : { tool: "generate_image", args: { ...settings, prompt: tag() } }),
  });
}

const economyImages: Draw = (tag, random) => ({
  app: "mcp-imagen-batch",
  tool: "start_image_batch",
  folderArgument: "output_dir",
  args: { economy: true, prompts: several(tag, random) },
});

function model(provider: string, name: string, input: object, maxCostUsd = 1): Draw {
  return (tag) => ({
    app: "mcp-jobs",
    tool: "submit_job",
    folderArgument: "outputDir",
    args: { provider, model: name, input: { ...input, prompt: tag() }, maxCostUsd },
  });
}

function sheet(name: string, prompts: string[]): Order {
  return {
    app: "mcp-gemini-batch",
    tool: "batch_process",
    folderArgument: "outputLocation",
    args: {},
    table: { argument: "inputFile", name: `${name}.csv`, prompts },
  };
}

function sheetRows(name: string): string[] {
  return Array.from({ length: SHEET_ROWS }, (_, row) => `row ${row + 1} of ${name}`);
}

const loneSheet: Draw = (tag) => {
  const name = tag();
  return sheet(name, sheetRows(name));
};

/** Any two such parts have rows in common, in another order. */
function partOf(rows: readonly string[], random: Random): string[] {
  return random.shuffle(random.sample(rows, Math.round(rows.length * OVERLAP.share)));
}

const overlappingSheets: Draw<Order[]> = (tag, random) => {
  const name = tag();
  return Array.from({ length: OVERLAP.tables }, (_, index) =>
    sheet(`${name}-${index + 1}`, partOf(sheetRows(name), random)),
  );
};

/** The tables take the settings in turn. Each has its first row to itself, and is named after it. */
function overlappingTables(app: App, tool: string, ...settings: Order["args"][]): Draw<Order[]> {
  return (tag, random) => {
    const shared = Array.from({ length: OVERLAP.mediaRows }, tag);
    return Array.from({ length: OVERLAP.tables }, (_, index) => {
      const own = tag();
      return {
        app,
        tool,
        folderArgument: "output_dir",
        args: { ...settings[index % settings.length] },
        table: { argument: "input_file", name: `${own}.csv`, prompts: [own, ...partOf(shared, random)] },
      };
    });
  };
}

const OVERLAPPING: readonly Draw<Order[]>[] = [
  overlappingSheets,
  overlappingTables("mcp-imagen-batch", "start_image_batch", { economy: true }, { provider: "gemini" }),
  overlappingTables("mcp-hailuo", "hailuo_generate_videos", { provider: "minimax" }),
  overlappingTables("mcp-imagen-batch", "start_image_batch", { provider: "gemini" }, { economy: true }),
  overlappingTables("mcp-sora", "sora_generate_videos", { provider: "gateway", max_cost_usd: 8 }),
];

const ORDINARY: readonly Draw[] = [
  videos("hailuo", { provider: "minimax" }),
  videos("hailuo", { provider: "minimax", model: "MiniMax-Hailuo-2.3" }),
  videos("hailuo", { provider: "acedata", max_cost_usd: 8 }),
  videos("sora", { provider: "gateway", max_cost_usd: 8 }),
  videos("sora", { provider: "openrouter", max_cost_usd: 50 }),
  videos("sora", { provider: "acedata", max_cost_usd: 8 }),
  images({ provider: "gemini" }),
  images({ provider: "openai", max_cost_usd: 8 }),
  economyImages,
  loneSheet,
  model("fal", "demo/sketch/fast", { num_images: 2 }),
  model("replicate", "demo/sketch", { num_outputs: 2 }),
  (tag) => ({ app: "mcp-jobs", tool: "generate_video", args: { prompt: tag(), duration: 5 } }),
];

/** Orders that are placed at one moment. */
const WAVES: readonly Draw<Order[]>[] = [
  ...OVERLAPPING,
  ...ORDINARY.map(
    (draw): Draw<Order[]> =>
      (tag, random) => [draw(tag, random)],
  ),
];

const GREEDY_DRAWS: readonly Draw[] = [
  model("fal", "demo/sketch/fast", {}, GREEDY.usd),
  (tag) => ({
    app: "mcp-sora",
    tool: "sora_generate_video",
    args: { provider: "gateway", prompt: tag(), max_cost_usd: GREEDY.usd },
  }),
];

export interface Orders {
  /** At least one of each kind. */
  opening: Order[];
  /** Each is placed at one moment. A third of the way in, greedy orders rush for the cap. */
  waves: Order[][];
}

function fewestPurchases(wave: readonly Order[]): number {
  const [batches, direct] = partition(
    wave,
    ({ tool, args }) => tool === "batch_process" || args.economy === true,
  );
  const inBatches = new Set(batches.flatMap(requestsOf));
  const alone = new Set(direct.flatMap(requestsOf).filter((request) => !inBatches.has(request)));
  return Math.min(batches.length, 1) + alone.size;
}

export function drawOrders({ jobs, openingJobs }: Plan, random: Random): Orders {
  let tags = 0;
  const tag = (): string => `t${String(++tags).padStart(6, "0")}`;
  const draw = (wanted: number): Order[][] => {
    const waves: Order[][] = [];
    for (let drawn = 0; drawn < wanted || waves.length < WAVES.length; ) {
      const wave = (WAVES[waves.length % WAVES.length] as Draw<Order[]>)(tag, random);
      waves.push(wave);
      drawn += fewestPurchases(wave);
    }
    return random.shuffle(waves);
  };
  const opening = draw(openingJobs).flat();
  const waves = draw(jobs);
  const rush = Array.from({ length: GREEDY.atOnce }, () => random.pick(GREEDY_DRAWS)(tag, random));
  return { opening, waves: waves.toSpliced(waves.length / 3, 0, rush) };
}
