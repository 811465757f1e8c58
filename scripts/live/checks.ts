type Arguments = Record<string, unknown>;

export interface Check {
  name: string;
  app: string;
  /** The check runs only where this is set. */
  variable?: string;
  /** The most that it may be estimated at or, where the price is unknown, what is reserved for it. */
  usd: number;
  /** It runs only with `--model`, since no model is common to such servers. */
  needsModel?: boolean;
  tool: string;
  args: Arguments;
}

const prompt = "A red kite over sand dunes";

function video(app: "sora" | "hailuo", name: string, variable: string, usd: number, args: Arguments): Check {
  const tool = `${app}_generate_video`;
  return { name, app: `mcp-${app}`, variable, usd, tool, args: { prompt, max_cost_usd: usd, ...args } };
}

function image(provider: string, variable: string, args: Arguments = {}): Check {
  const [app, tool, usd] = ["mcp-imagen-batch", "generate_image", 0.05];
  return { name: provider, app, variable, usd, tool, args: { prompt, provider, max_cost_usd: usd, ...args } };
}

function job(name: string, variable: string, args: Arguments): Check {
  const [app, tool, usd] = ["mcp-jobs", "submit_job", 0.01];
  return {
    name,
    app,
    variable,
    usd,
    tool,
    args: { provider: name, input: { prompt }, maxCostUsd: usd, ...args },
  };
}

/** The prompt names neither field, so an answer fits only if the model was given the schema. */
const question = {
  prompt: "Name a colour for a kite.",
  schema: {
    type: "object",
    properties: {
      hue_name: { type: "string" },
      brightness_level: { type: "integer", minimum: 1, maximum: 5 },
    },
    required: ["hue_name", "brightness_level"],
  },
  max_output_tokens: 2_000,
};

function textBatch(provider: string, variable: string, model: string): Check {
  const [app, tool, usd] = ["mcp-jobs", "run_table", 0.01];
  const steps = [
    { name: "colour", provider, model, mode: "batch", input: { ...question, prompt: "{{question}}" } },
  ];
  const args = { rows: [{ question: question.prompt }], steps, maxCostUsd: usd };
  return { name: `${provider}-batch`, app, variable, usd, tool, args };
}

/** The cheapest job on each of the providers' APIs. The least confirmed comes first, and is ordered first. */
export const CHECKS: readonly Check[] = [
  {
    name: "gemini-batch",
    app: "mcp-gemini-batch",
    variable: "GEMINI_API_KEY",
    usd: 0.01,
    tool: "batch_create",
    args: {
      requests: [question.prompt],
      config: { responseJsonSchema: question.schema, maxOutputTokens: question.max_output_tokens },
      maxCostUsd: 0.01,
    },
  },
  textBatch("openai", "OPENAI_API_KEY", "gpt-6-luna"),
  textBatch("anthropic", "ANTHROPIC_API_KEY", "claude-haiku-5-5"),
  job("openai-text", "OPENAI_API_KEY", { provider: "openai", model: "gpt-6-luna", input: question }),
  job("anthropic", "ANTHROPIC_API_KEY", { model: "claude-haiku-5-5", input: question }),
  { ...job("compatible", "OPENAI_COMPATIBLE_BASE_URL", { input: question }), needsModel: true },
  job("minimax-speech", "MINIMAX_API_KEY", {
    provider: "minimax",
    model: "speech-2.8-turbo",
    input: { text: prompt },
  }),
  video("hailuo", "minimax", "MINIMAX_API_KEY", 0.1, {
    provider: "minimax",
    model: "MiniMax-H3-Lite",
    resolution: "480P",
    duration: 4,
  }),
  video("hailuo", "acedata", "ACEDATACLOUD_API_TOKEN", 0.5, { provider: "acedata" }),
  video("sora", "gateway", "SORA_BASE_URL", 0.5, { provider: "gateway", duration: 4 }),
  video("sora", "openrouter", "OPENROUTER_API_KEY", 0.2, {
    provider: "openrouter",
    model: "google/veo-3.1-lite",
    duration: 4,
  }),
  image("gemini", "GEMINI_API_KEY"),
  image("openai", "OPENAI_API_KEY", { quality: "low" }),
  image("nexos", "NEXOS_API_KEY"),
  job("fal", "FAL_KEY", { model: "fal-ai/flux/schnell" }),
  job("replicate", "REPLICATE_API_TOKEN", { model: "black-forest-labs/flux-schnell" }),
];

/** It has no key to say that it is wanted, and a person has to pay its invoice, which is outside the cap. */
export function sats4aiCheck(audioPath: string): Check {
  return { name: "sats4ai", app: "mcp-jobs", usd: 0, tool: "transcribe_audio", args: { audioPath } };
}
