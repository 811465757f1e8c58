#!/usr/bin/env node
import { jobResultSchema } from "@longhaul/formatters";
import { ARGUMENT, checkJob, defineTool, EFFECTS, runCli, startJob } from "@longhaul/mcp-core";
import { z } from "zod";
import { postcards } from "./provider.ts";

const paintPostcard = defineTool({
  name: "paint_postcard",
  title: "Paint a postcard",
  description:
    "Buy one painted postcard of a scene, for $0.02; the same request again is free. Returns a job id for get_postcard. The picture is saved to disk by itself.",
  input: {
    scene: z.string().min(1).describe("What the postcard shows."),
    take: ARGUMENT.take,
    max_cost_usd: ARGUMENT.maxCostUsd,
    wait_seconds: ARGUMENT.waitSeconds,
  },
  output: jobResultSchema,
  annotations: EFFECTS.buys,
  handler: ({ scene, take, max_cost_usd: maxCostUsd, wait_seconds: waitSeconds }, context) =>
    startJob(
      { provider: postcards, items: [{ draft: { scene }, label: scene }], take, maxCostUsd },
      context,
      { waitSeconds },
    ),
});

const getPostcard = defineTool({
  name: "get_postcard",
  title: "Check a postcard",
  description: "Give the state of a job from paint_postcard and, once it has succeeded, its file. Free.",
  input: { id: ARGUMENT.id, wait_seconds: ARGUMENT.waitSeconds },
  output: jobResultSchema,
  annotations: EFFECTS.readsRemotely,
  handler: ({ id, wait_seconds: waitSeconds }, context) => checkJob(id, { waitSeconds }, context),
});

await runCli({
  name: "mcp-postcards",
  title: "Postcards",
  version: "0.1.0",
  description: "Painted postcards, saved to disk",
  instructions: "Call paint_postcard, then get_postcard with wait_seconds until the job has ended.",
  vocabulary: { statusTool: getPostcard.name, waitArgument: "wait_seconds" },
  providers: [postcards],
  tools: [paintPostcard, getPostcard],
  startFakes: async () => [await (await import("./fake.ts")).startPostcards()],
});
