import type { Random } from "random-js";
import { CAP_USD, type Plan } from "./plan.ts";

export const APPS = ["mcp-sora", "mcp-hailuo", "mcp-imagen-batch", "mcp-gemini-batch", "mcp-jobs"] as const;

export type App = (typeof APPS)[number];

/** Nine greedy orders fit under the cap beside the ordinary ones, and this many ask at the same moment. */
const GREEDY = { usd: CAP_USD / 10, atOnce: 20 };
const SHEET_ROWS = 20;

export interface Order {
  app: App;
  tool: string;
  args: Record<string, unknown>;
  /** The argument that names the output folder. */
  folderArgument?: string;
  /** A file to give as `inputFile`. */
  sheet?: { name: string; prompts: string[] };
}

export const JOB_ID = /lh_[0-9a-z]{18}/;

/** Every paid request has a tag of its own in its prompt or its file's name, by which its charges are found. */
export function tagIn(text: string): string | undefined {
  return /\bt\d{6}\b/.exec(text)?.[0];
}

export function tagsOf({ args, sheet }: Order): string[] {
  return JSON.stringify([args, sheet?.name]).match(/\bt\d{6}\b/g) ?? [];
}

/** All that an order is to be charged for, once each. */
export function requestsOf(order: Order): string[] {
  return order.sheet?.prompts ?? tagsOf(order);
}

type Draw = (tag: () => string, random: Random) => Order;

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

const sheet: Draw = (tag) => {
  const name = tag();
  const prompts = Array.from({ length: SHEET_ROWS }, (_, row) => `row ${row + 1} of ${name}`);
  return {
    app: "mcp-gemini-batch",
    tool: "batch_process",
    folderArgument: "outputLocation",
    args: {},
    sheet: { name: `${name}.csv`, prompts },
  };
};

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
  sheet,
  model("fal", "demo/sketch/fast", { num_images: 2 }),
  model("replicate", "demo/sketch", { num_outputs: 2 }),
  (tag) => ({ app: "mcp-jobs", tool: "generate_video", args: { prompt: tag(), duration: 5 } }),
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

export function drawOrders({ jobs, openingJobs }: Plan, random: Random): Orders {
  let tags = 0;
  const tag = (): string => `t${String(++tags).padStart(6, "0")}`;
  const draw = (wanted: number): Order[] => {
    const orders: Order[] = [];
    for (let drawn = 0; drawn < wanted || orders.length < ORDINARY.length; ) {
      const order = (ORDINARY[orders.length % ORDINARY.length] as Draw)(tag, random);
      orders.push(order);
      drawn += order.args.economy ? 1 : tagsOf(order).length;
    }
    return random.shuffle(orders);
  };
  const opening = draw(openingJobs);
  const waves = draw(jobs).map((order) => [order]);
  const rush = Array.from({ length: GREEDY.atOnce }, () => random.pick(GREEDY_DRAWS)(tag, random));
  return { opening, waves: waves.toSpliced(waves.length / 3, 0, rush) };
}
