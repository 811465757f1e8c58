import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";

const APPS = ["mcp-gemini-batch", "mcp-hailuo", "mcp-imagen-batch", "mcp-jobs", "mcp-sora"];

test("the names, descriptions and input schemas of all five servers fit in 97,000 bytes", async () => {
  const sandbox = await testSandbox();
  let bytes = 0;
  for (const app of APPS) {
    const { tools } = await (await sandbox.start(app)).client.listTools();
    const read = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
    bytes += Buffer.byteLength(JSON.stringify(read));
  }
  expect(bytes).toBeLessThanOrEqual(97_000);
});

test.each([
  [{ take: 0 }, "take: "],
  [{ prompt: "" }, "prompt is empty"],
  [{ project: "p".repeat(1_000) }, "project: "],
  [{ max_cost: 1 }, "has no argument max_cost"],
])("a rule that the schema leaves out is still checked on the call (%#)", async (wrong, message) => {
  const { client } = await (await testSandbox()).start("mcp-hailuo");
  const result = await client.callTool({
    name: "hailuo_generate_video",
    arguments: { prompt: "A heron", ...wrong },
  });
  expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining(message) }] });
});
