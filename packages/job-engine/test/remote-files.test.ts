import { posix } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { localStore } from "../src/files/local-store.ts";
import { Space } from "../src/files/space.ts";
import { fileServer } from "./support/file-server.ts";
import { testRemoteFiles } from "./support/remote-files-contract.ts";
import { openStudio } from "./support/studio.ts";

test("whatever a remote caller writes is refused, or lies in its own space", () => {
  const space = new Space("ada", localStore("/home/work"), { outputDir: "/out" });
  const root = space.place(".");
  const piece = fc.constantFrom(
    "..",
    ".",
    "/",
    "\\",
    "~",
    "a",
    " ",
    "\0",
    "%2e",
    "C:",
    "file://",
    "-x",
    root,
  );
  const attempt = (path) => {
    try {
      return space.place(path);
    } catch {
      return root;
    }
  };
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      expect(`${posix.normalize(attempt(pieces.join("")))}/`.startsWith(`${root}/`)).toBe(true);
    }),
    { seed: 9, numRuns: 500 },
  );
});

describe("a remote caller's files on disk", () => testRemoteFiles(async () => undefined));

test.each([
  { foreignLinks: false, key: "secret-key" },
  { foreignLinks: true, key: undefined },
])("a result's link on the provider's origin gets the key $key", async ({ foreignLinks, key }) => {
  const server = await fileServer();
  const { provider, start } = await openStudio({
    collect: async (_result, { save }) => void (await save({ role: "file", url: `${server.origin}/jobs` })),
  });
  provider.service.foreignLinks = foreignLinks;
  provider.service.key.headers = (value) => ({ "x-key": value });
  await start({ STUDIO_URL: server.origin }).run(["a kite"]);
  expect(server.requests.map((headers) => headers["x-key"])).toEqual([key]);
});
