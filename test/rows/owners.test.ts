import { startGemini } from "@longhaul/fakes/gemini";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import { clientOf, TOKEN, TOKENS, upload } from "../team/support.ts";
import { prompts, rowsBought } from "./support.ts";

test.for([
  ["mcp-gemini-batch", "batch_process", (inputFile) => ({ inputFile, waitSeconds: 45 })],
  ["mcp-imagen-batch", "start_image_batch", (input_file) => ({ input_file, wait_seconds: 45 })],
])("an owner on %s reuses their own rows, and never another's", async ([app, tool, argsFor]) => {
  const sandbox = await testSandbox(TOKENS);
  const fake = await sandbox.use(startGemini({ imageScale: 0.02 }));
  const server = await sandbox.start(app, { transport: "http", token: TOKEN.ada });
  const order = async (token, numbers) => {
    const { file } = await (await upload(server, token, "rows.csv", prompts(numbers))).json();
    const { call } = await clientOf(server, token);
    return (await call(tool, argsFor(file))).structuredContent;
  };
  expect((await order(TOKEN.ada, [1, 2])).job.state).toBe("succeeded");
  expect((await order(TOKEN.bob, [1, 2, 3])).rows).toMatchObject({ to_buy: 3, reused: 0 });
  expect(await order(TOKEN.ada, [2, 3])).toMatchObject({
    rows: { to_buy: 1, reused: 1 },
    job: { state: "succeeded" },
  });
  expect(rowsBought(fake)).toBe(6);
});
