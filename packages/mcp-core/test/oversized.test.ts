import { Readable } from "node:stream";
import { testSandbox } from "@longhaul/testing/suite";
import fc from "fast-check";
import { expect, test } from "vitest";
import { limitLines, refusalOf } from "../src/mcp/oversized.ts";
import { EVERY_WAY, setUp } from "./support.ts";

const ELEVEN_MIB = "A".repeat(11 * 2 ** 20);

test.each(EVERY_WAY)("a $era client over $transport is told to give a path, and goes on", async (way) => {
  const { server, fake } = await setUp(way);
  const first_image_url = `data:image/png;base64,${ELEVEN_MIB}`;
  const refusal = server.call("hailuo_generate_video_from_image", { prompt: "a kite", first_image_url });

  await expect(refusal).rejects.toThrow(/over the limit of \d+ MiB.*give its path/);
  await server.ok("hailuo_generate_video", { prompt: "a kite", wait_seconds: 45 });
  expect(fake.charges).toHaveLength(1);
});

test("a built server names the tool's path argument, and still leaves when stdin closes", async () => {
  const server = await (await testSandbox()).start("mcp-jobs", { built: true });
  await expect(server.call("transcribe_audio", { audioBase64: ELEVEN_MIB })).rejects.toThrow("in audioPath.");
  expect(await server.leave()).toBe(0);
});

test("lines are passed or reported alike, however the chunks fall", async () => {
  const lines = fc.array(fc.stringMatching(/^[a-z]{0,20}$/).map((text) => `${text}\n`));
  await fc.assert(
    fc.asyncProperty(lines, fc.integer({ min: 1, max: 50 }), async (sent, size) => {
      const chunks = sent.join("").match(new RegExp(`.{1,${size}}`, "gs")) ?? [];
      const reported = [];
      const limited = limitLines(8, ({ end }) => reported.push(end));
      const passed = await Readable.from(chunks).pipe(limited).map(String).toArray();

      expect(passed).toEqual(sent.filter((line) => line.length <= 8));
      expect(reported).toEqual(sent.filter((line) => line.length > 8));
    }),
    { seed: 20261229, numRuns: 100 },
  );
});

test.each([
  ['{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"arguments":{"a":"', '","id":1}}}\n', 7],
  ['{"method":"tools/call","params":{"arguments":{"id":1,"a":"', '"}},"jsonrpc":"2.0","id":0}\r\n', 0],
  ['{"params": {"a": "', '"}, "id": "a \\"b\\"", "method": "tools/call"}\n', 'a "b"'],
  ['{"method":"notifications/message","params":{"a":"', '","id":1}}\n', undefined],
  ['{"jsonrpc":"2.0","id":7,"result":{"a":"', '"}}\n', undefined],
  ['{"id":"\\x","method":"tools/call","params":{"a":"', '"}}\n', undefined],
])("answers only a request, under its own id: %s", (start, end, id) => {
  expect(refusalOf({ start, end }, 2 ** 20, [])?.id).toBe(id);
});
