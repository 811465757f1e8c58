import { testSandbox } from "@longhaul/testing/suite";
import { onTestFinished } from "vitest";
import { Engine } from "../../src/index.ts";

const quiet = { debug() {}, info() {}, warn() {}, error() {} };

/** An engine over a provider that lives in memory. `behaviour` replaces any of the provider's methods. */
export async function openStudio(behaviour = {}, { settings, ...options } = {}) {
  const sandbox = await testSandbox();
  const sent = [];
  const provider = {
    name: "studio",
    service: {
      name: "studio",
      title: "Studio",
      key: { variable: "STUDIO_KEY", headers: () => ({}) },
      url: { variable: "STUDIO_URL" },
    },
    limits: { pollMs: 10, pollBatch: 50 },
    quote: (draft) => ({ request: draft, model: "clip-1", usd: 1 }),
    poll: async (handles) => new Map(handles.map(({ id }) => [id, { state: "done", result: id }])),
    collect: async (result, { save }) =>
      void (await save({ role: "text", extension: "txt", content: `made ${result}` })),
    ...behaviour,
    submit: async (purchase, call) => {
      sent.push(purchase.request);
      return (
        (await behaviour.submit?.(purchase, call)) ?? { state: "accepted", handle: { id: `t${sent.length}` } }
      );
    },
  };

  const start = (env = {}, caller = {}) => {
    const engine = new Engine({
      settings: {
        home: sandbox.home,
        outputDir: sandbox.output,
        confirmUsd: 5,
        caps: {},
        limits: {},
        ...settings,
      },
      env: { STUDIO_KEY: "secret-key", STUDIO_URL: sandbox.env.MINIMAX_API_HOST, ...env },
      providers: [provider],
      log: quiet,
      ...options,
    });
    onTestFinished(() => engine.stop());
    const signal = new AbortController().signal;
    const desk = engine.deskFor({ owner: "", server: "mcp-test", signal, deadline: Infinity, ...caller });
    const order = (prompts, terms = {}) =>
      desk.submit({
        provider,
        items: prompts.map((prompt) => ({ draft: prompt, label: String(prompt) })),
        ...terms,
      });
    const settled = async ({ job }) => {
      await desk.awaitSettled(job, 40);
      return desk.get(job.id);
    };
    return { engine, desk, order, settled, run: async (...args) => settled(await order(...args)) };
  };
  return { sandbox, sent, provider, start, ...start() };
}
