import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { posix } from "node:path";
import { describeWithServices } from "@longhaul/testing/suite/services";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { localStore } from "../src/files/local-store.ts";
import { Space } from "../src/files/space.ts";
import { putFile } from "../src/files/store.ts";
import { describeOnEachStore, s3Store } from "./support/stores.ts";
import { openStudio } from "./support/studio.ts";

const LIMIT = { maxBytes: 1_000 };
const read = async (files, source) => readFile(await files.readable(source, 1_000), "utf8");

async function fileServer(answer = (_request, response) => response.end("served")) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.headers);
    answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();
  return { requests, port, origin: `http://127.0.0.1:${port}` };
}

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

describeOnEachStore("a remote caller's files", (storeOption) => {
  async function team(options = {}) {
    const studio = await openStudio({}, { store: await storeOption(), ...options });
    return { ...studio, ada: studio.start({}, { owner: "ada" }), bob: studio.start({}, { owner: "bob" }) };
  }

  test("are saved in its own space, whichever folder it names", async () => {
    const { ada, sandbox } = await team();
    const folder = `${sandbox.root}/elsewhere`;
    const { files } = await ada.run(["a kite"], { folder, fileName: "100% é+x #1?" });

    expect(files[0].path).toBe(`${await ada.desk.files.resolve(".")}${folder}/100% é+x #1_.txt`);
    expect(await read(ada.desk.files, files[0].path)).toBe("made t1");
    expect(await sandbox.files(folder)).toEqual([]);
    await expect(ada.order(["a canoe"], { folder: "../up" })).rejects.toThrow('".."');
  });

  test("overwrite nothing", async () => {
    const { files } = (await team()).ada.desk;
    const paths = await Promise.all(["one", "two"].map((text) => files.save("notes/a.txt", text)));
    expect(await Promise.all(paths.map((path) => read(files, path)))).toEqual(["one", "two"]);
  });

  test("are nobody else's, and nothing else is within its reach", async () => {
    const { ada, bob, sandbox } = await team();
    const upload = await ada.desk.files.receive("rows.csv", "a,b");
    const [{ path: result }] = (await ada.run(["a kite"])).files;
    const local = await sandbox.write("secret.txt", "secret");
    expect(await read(ada.desk.files, upload)).toBe("a,b");
    expect(await ada.desk.files.readable(upload, 9)).toMatch(/rows\.csv$/);

    for (const source of [upload, result, local, `file://${local}`, "~/secret.txt", `${local}.absent`])
      await expect(bob.desk.files.snapshot(source, LIMIT)).rejects.toThrow("is not among your files");
  });

  test("come by URL only from public addresses, although the provider's is private", async () => {
    const server = await fileServer();
    const lookup = (_name, { all }, found) =>
      all ? found(null, [{ address: "127.0.0.1", family: 4 }]) : found(null, "127.0.0.1", 4);
    const { ada, provider } = await team({ lookup });
    const { http } = ada.desk.connect(provider.service);

    for (const url of [`${server.origin}/a.png`, `http://files.test:${server.port}/a.png`]) {
      await expect(ada.desk.files.snapshot(url, { ...LIMIT, http })).rejects.toThrow("private address");
      await expect(ada.desk.files.readable(url, 9)).rejects.toThrow("private address");
    }
    expect(server.requests).toEqual([]);
  });

  test("come from an origin that the operator allows, but not from where that redirects to", async () => {
    const other = await fileServer();
    const allowed = await fileServer(({ url }, response) =>
      url === "/moved" ? response.writeHead(302, { location: other.origin }).end() : response.end(url),
    );
    const { files } = (await team({ settings: { inputOrigins: [allowed.origin], maxInputBytes: 20 } })).ada
      .desk;

    expect(await read(files, `${allowed.origin}/rows.csv`)).toBe("/rows.csv");
    await expect(read(files, `${allowed.origin}/${"long".repeat(9)}`)).rejects.toThrow(
      "could not be fetched",
    );
    await expect(files.snapshot(`${allowed.origin}/moved`, LIMIT)).rejects.toThrow("private address");
    expect(other.requests).toEqual([]);
  });
});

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

describeWithServices("the S3 store", () => {
  test("reads back an empty file, and a replaced one as it now is", async () => {
    const store = await s3Store();
    const path = store.join(store.workFolder, "a & b.txt");
    for (const text of ["", "first", "second"]) {
      await putFile(store, path, (staged) => writeFile(staged, text));
      expect(await store.stat(path)).toMatchObject({ bytes: text.length });
      expect(await readFile(await store.localPath(path), "utf8")).toBe(text);
    }
    await store.remove(path);
    expect(await store.stat(path)).toBeUndefined();
  });

  test("refuses a purchase that it could not save", async () => {
    const { order, sent } = await openStudio({}, { store: await s3Store({ secretAccessKey: "wrong" }) });
    await expect(order(["a kite"])).rejects.toThrow("SignatureDoesNotMatch");
    expect(sent).toEqual([]);
  });

  test("links to a result until the link expires", async () => {
    const studio = await openStudio({}, { store: await s3Store(), settings: { linkSeconds: 5 } });
    const [{ link }] = (await studio.run(["a kite"])).files;
    const part = await fetch(link, { headers: { range: "bytes=5-" } });

    expect([part.status, await part.text(), part.headers.get("content-disposition")]).toEqual([
      206,
      "t1",
      "attachment",
    ]);
    expect(await studio.sandbox.files(studio.sandbox.root)).toHaveLength(1);
    await expect.poll(async () => (await fetch(link)).status, { interval: 500 }).toBe(403);
  });
});
