import { createHash, randomBytes } from "node:crypto";
import { sep } from "node:path";
import { LonghaulError, slug } from "@longhaul/contracts";
import filenamify from "filenamify";
import { LOCAL_OWNER } from "../ledger/ledger.ts";
import type { PathRules } from "./paths.ts";
import type { FileStore } from "./store.ts";

const UPLOAD = "upload:";
const ABSOLUTE = /^([\\/~]|[a-z][a-z0-9+.-]*:)/i;
const NAME_BYTES = 255;
/** With a prefix and a file's name, this stays within the 1,024 bytes of an object's key. */
const PATH_BYTES = 512;

/** One owner's part of the store. Whatever a caller passes in, every path returned lies inside it. */
export class Space {
  readonly #store: FileStore;
  readonly #results: string;
  readonly #uploads: string;

  constructor(owner: string, store: FileStore, { outputDir }: PathRules) {
    const hash = createHash("sha256").update(owner).digest("hex").slice(0, 16);
    const name = owner === LOCAL_OWNER ? "local" : `${slug(owner)}-${hash}`;
    this.#store = store;
    this.#results = store.join(store.resultsFolder ?? store.join(outputDir, "owners"), name);
    this.#uploads = store.join(store.workFolder, "uploads", name);
  }

  holds(path: string): boolean {
    return [this.#results, `${this.#results}/`, this.#results + sep].includes(
      path.slice(0, this.#results.length + 1),
    );
  }

  /** Resolves any path, even an absolute one, below the owner's results folder. */
  place(path: string): string {
    return this.#store.join(
      this.#results,
      ...namesIn(this.holds(path) ? path.slice(this.#results.length) : path),
    );
  }

  /** Resolves an upload's reference or a result's path. Returns undefined for a path outside this space. */
  locate(source: string): string | undefined {
    if (source.startsWith(UPLOAD))
      return this.#store.join(this.#uploads, ...namesIn(source.slice(UPLOAD.length)));
    return this.holds(source) || !ABSOLUTE.test(source) ? this.place(source) : undefined;
  }

  /** The name is kept, because its extension can say what format the file has. */
  newUpload(name: string): { reference: string; path: string } {
    const id = randomBytes(8).toString("hex");
    const kept = namesIn(name).at(-1) ?? "upload";
    return { reference: `${UPLOAD}${id}/${kept}`, path: this.#store.join(this.#uploads, id, kept) };
  }
}

function namesIn(path: string): string[] {
  const names = path.split(/[\\/]/).filter((name) => name !== "" && name !== ".");
  if (names.includes("..")) throw new LonghaulError('A path on this server cannot hold ".."');
  if (Buffer.byteLength(path) > PATH_BYTES || names.some((name) => Buffer.byteLength(name) > NAME_BYTES))
    throw new LonghaulError(
      `A path on this server has at most ${PATH_BYTES} bytes, and a name ${NAME_BYTES}`,
    );
  return names.map((name) => filenamify(name, { replacement: "_", maxLength: NAME_BYTES }));
}
