import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { fileServer } from "./file-server.ts";
import { openStudio } from "./studio.ts";

const LIMIT = { maxBytes: 1_000 };
const read = async (files, source) => readFile(await files.readable(source, 1_000), "utf8");

/** `storeOption` gives an engine's `store` option. */
export function testRemoteFiles(storeOption) {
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
}
