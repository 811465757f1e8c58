import { createHash, randomBytes } from "node:crypto";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { GoogleError, invalidArgument } from "./errors.ts";
import type { GeminiOptions } from "./options.ts";

export interface StoredFile {
  /** `files/…` */
  name: string;
  displayName?: string;
  mimeType: string;
  size: number;
  /** Where the bytes are, until the fake closes. */
  path: string;
  sha256: string;
  createdAt: number;
}

const MAX_ID_LENGTH = 40;
const LIFETIME_MS = 48 * 3_600_000;

export function randomId(length: number): string {
  return Array.from(randomBytes(length), (byte) => (byte % 36).toString(36)).join("");
}

export function noSuchFile(id: string): GoogleError {
  return new GoogleError(7, `You do not have permission to access the File ${id} or it may not exist.`);
}

/** Uploaded files, with their bytes in a temporary folder. */
export class FileStore {
  readonly #files = new Map<string, StoredFile>();

  constructor(
    private readonly folder: string,
    private readonly options: GeminiOptions,
  ) {}

  newPath(): string {
    return join(this.folder, randomId(16));
  }

  async add(upload: Omit<StoredFile, "sha256" | "createdAt">): Promise<StoredFile> {
    const hash = createHash("sha256");
    await pipeline(createReadStream(upload.path), hash);
    const file = { ...upload, sha256: hash.digest("hex"), createdAt: Date.now() };
    this.#files.set(file.name, file);
    return file;
  }

  /** Newest first. */
  list(): StoredFile[] {
    return [...this.#files.values()].filter((file) => Date.now() < this.#expiryOf(file)).reverse();
  }

  get(id: string): StoredFile {
    // The id of a batch's result file has 42 characters, so Google refuses its own id here.
    if (id.length > MAX_ID_LENGTH) {
      throw invalidArgument(
        `File ID (name excluding 'files/') cannot be more than ${MAX_ID_LENGTH} characters.`,
      );
    }
    const file = this.#files.get(`files/${id}`);
    if (!file || Date.now() >= this.#expiryOf(file)) throw noSuchFile(id);
    return file;
  }

  /** The file that a prompt or a batch refers to, by its name or its URI. */
  usable(reference: string): StoredFile {
    const id = /(?:^|\/)files\/([^/]+)$/.exec(reference)?.[1];
    if (!id) throw invalidArgument(`Invalid or unsupported file: ${reference}`);
    const file = this.get(id);
    if (this.#stateOf(file) !== "ACTIVE") {
      throw new GoogleError(9, `The File ${id} is not in an ACTIVE state and usage is not allowed.`);
    }
    return file;
  }

  /** The bytes stay, since a running batch may be reading them. */
  delete(id: string): void {
    this.#files.delete(this.get(id).name);
  }

  resource(file: StoredFile, origin: string): object {
    const createTime = new Date(file.createdAt).toISOString();
    return {
      name: file.name,
      displayName: file.displayName,
      mimeType: file.mimeType,
      sizeBytes: file.size ? String(file.size) : undefined,
      createTime,
      updateTime: createTime,
      expirationTime: new Date(this.#expiryOf(file)).toISOString(),
      // Google encodes the hexadecimal text, not the digest.
      sha256Hash: btoa(file.sha256),
      uri: `${origin}/v1beta/${file.name}`,
      state: this.#stateOf(file),
      source: "UPLOADED",
    };
  }

  #expiryOf(file: StoredFile): number {
    return file.createdAt + (this.options.fileLifetimeMs ?? LIFETIME_MS);
  }

  #stateOf(file: StoredFile): "PROCESSING" | "ACTIVE" {
    return Date.now() - file.createdAt < (this.options.processingMs ?? 0) ? "PROCESSING" : "ACTIVE";
  }
}
