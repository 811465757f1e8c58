import { randomBytes } from "node:crypto";
import { empty, type Fake, hasBearer, json, route, startFake } from "../kit/index.ts";
import { type VideoFakeOptions, VideoTasks } from "../media/index.ts";
import { FLAVOURS, type Flavour } from "./flavours.ts";
import type { GatewayOrder } from "./order.ts";
import { type GatewayTasks, videoRoutes } from "./routes.ts";

export interface VideosGatewayOptions extends VideoFakeOptions {
  /** Default `"openai"`: the protocol as OpenAI defined it. `"closed"` is OpenAI's service today. */
  flavour?: keyof typeof FLAVOURS | "closed";
  /** If given, any other model answers 404. */
  models?: string[];
}

export type VideosGatewayFake = Fake & { tasks: GatewayTasks };

const KEY = "fake-sora-key";
const SEED: GatewayOrder = { model: "sora-2", prompt: "made elsewhere", seconds: "4", size: "720x1280" };

// The model list still names Sora, which proves nothing.
const CLOSED = [
  route("submit", "POST /v1/videos", () => empty(404)),
  route("list", "GET /v1/videos", () => empty(404)),
  route("poll", "GET /v1/videos/*rest", () => empty(404)),
];

/** A server that speaks OpenAI's `/v1/videos` protocol. */
export function startVideosGateway(options: VideosGatewayOptions = {}): Promise<VideosGatewayFake> {
  const { flavour: name = "openai", models } = options;
  const flavour: Flavour = FLAVOURS[name === "closed" ? "openai" : name];
  const listed = (models ?? ["sora-2", "sora-2-pro"]).map((id) => ({ id, object: "model" }));
  return startFake((kit) => {
    const tasks = new VideoTasks(kit, options, () => `video_${randomBytes(12).toString("hex")}`, SEED);
    return {
      env: { SORA_API_KEY: KEY, SORA_BASE_URL: `${kit.url}/v1` },
      routes: [
        route("models", "GET /v1/models", () => json({ object: "list", data: listed })),
        ...(name === "closed" ? CLOSED : videoRoutes(tasks, flavour, models)),
      ],
      authorized: (request) => hasBearer(request, KEY),
      error: flavour.error,
      refusals: flavour.refusals,
      controls: { tasks },
    };
  });
}
