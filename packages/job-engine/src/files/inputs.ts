import { createHash, randomUUID } from "node:crypto";
import { open, readFile, rm, writeFile } from "node:fs/promises";
import type { Inputs, Snapshot } from "@longhaul/contracts";
import { explain, LonghaulError, noteBytes, noteWorkload } from "@longhaul/contracts";
import { sniff } from "./output.ts";
import type { FileStore } from "./store.ts";

const CHUNK_BYTES = 2 ** 18;

/** Keeps snapshots in the work folder, each under its hash. */
export class StoredInputs implements Inputs {
  readonly #store: FileStore;
  readonly #folder: string;

  constructor(store: FileStore) {
    this.#store = store;
    this.#folder = store.join(store.workFolder, "inputs");
  }

  async keep(
    name: string,
    content: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
  ): Promise<Snapshot> {
    noteWorkload("bulk");
    const staged = await this.stagingPath();
    const hash = createHash("sha256");
    let bytes = 0;
    async function* measured(): AsyncGenerator<string | Uint8Array> {
      for await (const chunk of content) {
        hash.update(chunk);
        bytes += Buffer.byteLength(chunk);
        noteBytes(bytes);
        yield chunk;
      }
    }
    try {
      await writeFile(staged, measured());
      const snapshot = { sha256: hash.digest("hex"), bytes, name };
      const mimeType = (await sniff(staged))?.mime;
      await this.#store.publish(staged, this.#pathOf(snapshot), { replace: true });
      return { ...snapshot, mimeType };
    } finally {
      await rm(staged, { force: true });
    }
  }

  keepFile(name: string, path: string): Promise<Snapshot> {
    return this.keep(name, chunksOf(path));
  }

  stagingPath(): Promise<string> {
    return this.#store.stagingPath(this.#folder, randomUUID());
  }

  async localPath(snapshot: Snapshot): Promise<string> {
    noteWorkload("bulk");
    noteBytes(snapshot.bytes);
    const path = this.#pathOf(snapshot);
    if (await this.#store.stat(path)) return this.#store.localPath(path);
    throw new LonghaulError(`The stored copy of ${snapshot.name} is gone`, {
      remedy: "Submit the job again",
    });
  }

  async read(snapshot: Snapshot): Promise<Buffer> {
    const path = await this.localPath(snapshot);
    return readFile(path).catch((error: unknown) => {
      throw new LonghaulError(`The stored copy of ${snapshot.name} cannot be read: ${explain(error)}`);
    });
  }

  async dataUrl(snapshot: Snapshot): Promise<string> {
    const base64 = (await this.read(snapshot)).toString("base64");
    return `data:${snapshot.mimeType ?? "application/octet-stream"};base64,${base64}`;
  }

  #pathOf({ sha256 }: Snapshot): string {
    // A request may hold a model's own JSON, where something that looks like a snapshot must not become a
    // path.
    if (!/^[0-9a-f]{64}$/.test(sha256)) throw new LonghaulError("That is not a stored input");
    return this.#store.join(this.#folder, sha256);
  }
}

/** Each chunk overwrites the last. A stream's buffers would pile up, since copying brings on no collection. */
async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  const file = await open(path);
  const space = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (;;) {
      const { bytesRead } = await file.read(space);
      if (bytesRead === 0) return;
      yield space.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
  }
}
