import { readFile, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { createBucket } from "@longhaul/testing/services";
import { testSandbox } from "@longhaul/testing/suite";
import { describeWithServices } from "@longhaul/testing/suite/services";
import { expect, test } from "vitest";
import { putFile } from "../src/files/store.ts";
import { Bucket, S3Store } from "../src/team.ts";
import { testRemoteFiles } from "./support/remote-files-contract.ts";
import { openStudio } from "./support/studio.ts";
import { testSweeps } from "./support/sweep-contract.ts";

async function s3Store(credentials = {}, env = createBucket().env) {
  const settings = {
    url: new URL(env.LONGHAUL_S3_URL),
    region: "us-east-1",
    accessKeyId: env.AWS_ACCESS_KEY_ID,
    secretAccessKey: env.AWS_SECRET_ACCESS_KEY,
    ...credentials,
  };
  return new S3Store(new Bucket(settings, {}), (await testSandbox()).home);
}

describeWithServices("a remote caller's files in a bucket", () => testRemoteFiles(s3Store));
describeWithServices("a sweep in a bucket", () => testSweeps(s3Store));

describeWithServices("the S3 store", () => {
  test("reads back an empty file, and a replaced one as it now is", async () => {
    const store = await s3Store();
    const path = store.join(store.workFolder, "a & b+c ('é' 100%).txt");
    for (const text of ["", "first", "second"]) {
      await putFile(store, path, (staged) => writeFile(staged, text));
      expect(await store.stat(path)).toMatchObject({ bytes: text.length });
      expect(await readFile(await store.localPath(path), "utf8")).toBe(text);
    }
    await store.remove(path);
    expect(await store.stat(path)).toBeUndefined();
  });

  test("is probed under a key of each process's own, for which no other has to wait", async () => {
    const { env } = createBucket();
    const stores = [await s3Store({}, env), await s3Store({}, env)];
    await Promise.all([...stores, ...stores].map((store) => store.probe(store.resultsFolder)));

    const probes = [];
    for await (const { path } of stores[0].list(stores[0].workFolder)) probes.push(path);
    expect(probes).toHaveLength(2);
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
    const onDisk = await studio.sandbox.files(studio.sandbox.root);
    expect(onDisk.map((path) => basename(path)).sort()).toEqual(["ledger.db", "ledger.db-journal"]);
    await expect.poll(async () => (await fetch(link)).status, { interval: 500 }).toBe(403);
  });
});
