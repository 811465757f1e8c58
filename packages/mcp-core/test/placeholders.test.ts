// biome-ignore-all lint/suspicious/noTemplateCurlyInString: hosts pass these on as they stand.
import { join } from "node:path";
import { startAceData } from "@longhaul/fakes/acedata";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import { APP, setUp } from "./support.ts";

const KITE = { prompt: "a kite", wait_seconds: 45 };

test.each([
  ["${MINIMAX_API_KEY}", true],
  ["<MINIMAX_API_KEY>", false],
  ["$MINIMAX_API_KEY", false],
  ["your-api-key-here", false],
])("a key of %s is unset, so the provider with a real key is used", async (MINIMAX_API_KEY, built) => {
  const sandbox = await testSandbox({ MINIMAX_API_KEY, http_proxy: "${http_proxy}" });
  const fake = await sandbox.use(startAceData());
  const server = await sandbox.start(APP, { built });

  expect(await server.ok("hailuo_generate_video", KITE)).toMatchObject({ job: { state: "succeeded" } });
  expect(fake.charges).toHaveLength(1);
  expect(server.output.stderr).toContain("MINIMAX_API_KEY holds a placeholder");
});

test("a placeholder is no address", async () => {
  const sandbox = await testSandbox({ SORA_BASE_URL: "http://${GATEWAY_HOST}/v1" });
  const server = await sandbox.start("mcp-sora");
  expect(await server.fails("sora_generate_video", { ...KITE, provider: "gateway" })).toContain(
    "not configured",
  );
});

test("a key and an address work in quotes", async () => {
  const { sandbox, fake } = await setUp();
  const env = Object.fromEntries(Object.entries(fake.env).map(([name, value]) => [name, `"${value}"`]));
  const server = await sandbox.start(APP, { env: { ...env, LONGHAUL_HOME: join(sandbox.root, "other") } });
  expect(await server.ok("hailuo_generate_video", KITE)).toMatchObject({ job: { state: "succeeded" } });
});

test.each([
  ["LONGHAUL_HOME", "${HOME}/ledger", []],
  ["LONGHAUL_HTTP_TOKENS", "ada:${TOKEN_OF_ADA_LOVELACE}", ["--transport", "http", "--port", "0"]],
])("a placeholder in %s stops the server, which creates nothing", async (name, value, args) => {
  const sandbox = await testSandbox({ [name]: value });
  expect(await sandbox.run(APP, args)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`${name} holds the placeholder`),
  });
  expect(await sandbox.files(sandbox.root)).toEqual([]);
});

test("an output folder is refused with a placeholder, and loses its quotes", async () => {
  const { sandbox, server, fake } = await setUp();
  for (const output_dir of ["$HOME/pics", "${workspaceFolder}/pics", '"%USERPROFILE%\\pics"'])
    expect(await server.fails("hailuo_generate_video", { ...KITE, output_dir })).toContain(
      "holds the placeholder",
    );
  expect(fake.charges).toHaveLength(0);

  const folder = join(sandbox.root, "my pics");
  const { job } = await server.ok("hailuo_generate_video", { ...KITE, output_dir: `"${folder}"` });
  expect(await sandbox.files(folder)).toEqual([job.files[0]]);
  expect(await sandbox.files()).toEqual([]);
});
