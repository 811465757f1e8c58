import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import { APP, type Started } from "./harness.ts";

const TOOLSETS = ["--toolsets", "models,desk"];
const MOST_BYTES = 14_000;

test("every provider but Sats4AI is reached in 14,000 bytes of names, descriptions and input schemas", async () => {
  const server = await (await testSandbox()).start(APP, { args: TOOLSETS });
  const { tools } = await server.client.listTools();
  const listed = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  expect(Buffer.byteLength(JSON.stringify(listed))).toBeLessThanOrEqual(MOST_BYTES);

  const providers = JSON.stringify(
    tools.find(({ name }) => name === "submit_job")?.inputSchema.properties?.provider,
  );
  for (const name of "acedata anthropic compatible fal gateway gemini minimax nexos openai openrouter replicate".split(
    " ",
  ))
    expect(providers).toContain(`"${name}"`);
  expect(providers).not.toContain("sats4ai");
});

test("config offers the one-server set-up, and writes it with each named provider's key", async () => {
  const { run } = await testSandbox();
  expect((await run(APP, ["config", "cursor"])).stderr).toContain(TOOLSETS.join(" "));

  const { stdout, stderr } = await run(APP, [
    "config",
    "gemini-cli",
    ...TOOLSETS,
    "--provider",
    "gemini, minimax,gemini",
  ]);
  const { args, env } = JSON.parse(stdout).mcpServers[APP];
  expect(args.slice(-2)).toEqual(TOOLSETS);
  expect(Object.keys(env)).toEqual(["GEMINI_API_KEY", "MINIMAX_API_KEY"]);
  expect(stderr).not.toContain("--toolsets");
});

test("the demo has a model of every kind", async () => {
  const server = await (await testSandbox()).start(APP, { args: ["--demo", ...TOOLSETS] });
  const inputs = {
    "gemini-3.1-flash-lite-image": { prompt: "A kite" },
    "gemini-3.5-flash-lite": { prompt: "Name a kite" },
    "MiniMax-H3": { prompt: "A kite" },
    "speech-2.8-hd": { text: "A kite" },
  };
  const runs = Object.entries(inputs).map(([model, input]) =>
    server.ok<Started>("submit_job", { model, input, waitSeconds: 45 }),
  );
  expect((await Promise.all(runs)).map(({ job }) => job.state)).toEqual(runs.map(() => "succeeded"));
});
