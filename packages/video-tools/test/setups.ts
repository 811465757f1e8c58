import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { startAceData } from "@longhaul/fakes/acedata";
import { startMinimax } from "@longhaul/fakes/minimax";
import { startOpenRouter } from "@longhaul/fakes/openrouter";
import { startVideosGateway } from "@longhaul/fakes/videos-gateway";
import { testSandbox } from "@longhaul/testing/suite";

/** Each way in which a server reaches a provider. `lists` says whether a lost receipt can be searched for. */
export const SETUPS = {
  h3: { name: "hailuo on MiniMax v2", prefix: "hailuo", startFake: startMinimax, lists: true },
  hailuo: {
    name: "hailuo on MiniMax v1",
    prefix: "hailuo",
    startFake: startMinimax,
    model: "MiniMax-Hailuo-2.3",
  },
  aceHailuo: { name: "hailuo on AceDataCloud", prefix: "hailuo", startFake: startAceData, lists: true },
  gateway: { name: "sora on a gateway", prefix: "sora", startFake: startVideosGateway, lists: true },
  openRouter: { name: "sora on OpenRouter", prefix: "sora", startFake: startOpenRouter },
  aceSora: { name: "sora on AceDataCloud", prefix: "sora", startFake: startAceData, lists: true },
};

export const EVERY_PROVIDER = Object.values(SETUPS);
export const BOTH_SERVERS = [SETUPS.h3, SETUPS.gateway];
export const HELD = { renderMs: Infinity };

/** A server, pointed at a fake. `start` gives another on the same ledger. */
export async function open(setup, { env = {}, serverOptions = {}, ...fakeOptions } = {}) {
  const { prefix, model } = setup;
  const sandbox = await testSandbox();
  const fake = await sandbox.use(setup.startFake(fakeOptions));
  Object.assign(sandbox.env, env);

  async function start(options = {}) {
    const server = await sandbox.start(`mcp-${prefix}`, options);
    const ok = (tool, args, request) => server.ok(`${prefix}_${tool}`, args, request);
    return {
      server,
      ok,
      call: (tool, args) => server.call(`${prefix}_${tool}`, args),
      fails: (tool, args) => server.fails(`${prefix}_${tool}`, args),
      generate: (args = {}) => ok("generate_video", { prompt: "a kite", model, ...args }),
      refused: (args = {}) => server.fails(`${prefix}_generate_video`, { prompt: "a kite", model, ...args }),
      look: (task_id) => ok("get_task", { task_id }),
      wait: (task_id) => ok("get_task", { task_id, wait_seconds: 45 }),
    };
  }
  const sent = () => fake.requests.filter(({ route }) => route === "submit").map(({ body }) => body);
  const videos = async () => (await sandbox.files()).filter((path) => path.endsWith(".mp4"));
  return { sandbox, fake, start, sent, videos, ...(await start(serverOptions)) };
}

export async function hashOf(path) {
  return createHash("sha256")
    .update(await readFile(path))
    .digest("hex");
}

export function numbered(count) {
  return Array.from({ length: count }, (_, index) => `scene ${index + 1} of the harbour at dawn`);
}
