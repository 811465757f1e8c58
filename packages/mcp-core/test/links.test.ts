import { expect, test } from "vitest";
import { APP, EVERY_WAY, setUp } from "./support.ts";

test.each(EVERY_WAY)("LangChain gets no links as a $era client over $transport", async (way) => {
  const { sandbox } = await setUp();
  const kindsFor = async (name) => {
    const server = await sandbox.start(APP, { ...way, name });
    const { raw } = await server.call("hailuo_generate_video", { prompt: "a kite", wait_seconds: 45 });
    return raw.content.map(({ type }) => type);
  };

  for (const name of ["@langchain/mcp-adapters", "langchain-mcp-adapter", "mcp"])
    expect(await kindsFor(name), name).toEqual(["text"]);
  expect(await kindsFor("mcp-inspector")).toEqual(["text", "resource_link", "resource_link"]);
});
