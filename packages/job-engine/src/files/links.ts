import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { basename, dirname, relative, resolve } from "node:path";
import { memoizeRecent } from "@longhaul/contracts";
import { HOUSEKEEPING, type Ledger } from "../ledger/ledger.ts";
import type { EngineSettings } from "../settings.ts";
import type { FileStore } from "./store.ts";

const DEFAULT_SECONDS = 3_600;
const LINKS_REMEMBERED = 1_000;
const SIGNATURE_BYTES = 18;
const SIGNED = /^(\d{1,12})\.([\w-]*)\.([\w-]{24})\/([^/]+)$/;

/**
 * Expiring links to saved files: the store's own where it has them, and otherwise ones that this server
 * signs.
 */
export class Links {
  readonly #ledger: Ledger;
  readonly #store: FileStore;
  readonly #settings: EngineSettings;
  #baseUrl: string | undefined;
  #secret: string | undefined;

  constructor(ledger: Ledger, store: FileStore, settings: EngineSettings) {
    this.#ledger = ledger;
    this.#store = store;
    this.#settings = settings;
  }

  /** From now on, files on this machine's disk have links below this URL. */
  serveAt(baseUrl: string): void {
    this.#baseUrl = baseUrl;
  }

  /** It changes when a hundredth of a link's life has passed, and until then a link may be given out again. */
  get epoch(): string {
    const { linkSeconds = DEFAULT_SECONDS } = this.#settings;
    return this.#baseUrl || this.#store.link
      ? `${this.#baseUrl} ${Math.floor(Date.now() / (10 * linkSeconds))}`
      : "";
  }

  readonly to = memoizeRecent(
    (path: string) => this.#make(path),
    (path) => `${this.epoch} ${path}`,
    LINKS_REMEMBERED,
  );

  async #make(path: string): Promise<string | undefined> {
    const { linkSeconds = DEFAULT_SECONDS, outputDir } = this.#settings;
    const direct = await this.#store.link?.(path, linkSeconds);
    if (direct || !this.#baseUrl) return direct;

    const expires = String(Math.ceil(Date.now() / 1_000) + linkSeconds);
    const folder = Buffer.from(relative(outputDir, dirname(path))).toString("base64url");
    const name = basename(path);
    const signature = await this.#sign(expires, folder, name);
    return `${this.#baseUrl}/${expires}.${folder}.${signature}/${encodeURIComponent(name)}`;
  }

  /**
   * Returns the path for a link, given the decoded part after the base URL, or undefined if the link is
   * forged or expired.
   */
  async open(tail: string): Promise<string | undefined> {
    const [, expires = "", folder = "", signature, name = ""] = SIGNED.exec(tail) ?? [];
    if (!signature || Number(expires) * 1_000 < Date.now()) return undefined;
    const expected = await this.#sign(expires, folder, name);
    if (!timingSafeEqual(Buffer.from(signature), Buffer.from(expected))) return undefined;
    return resolve(this.#settings.outputDir, Buffer.from(folder, "base64url").toString(), name);
  }

  async #sign(...parts: string[]): Promise<string> {
    this.#secret ??= await this.#sharedSecret();
    const digest = createHmac("sha256", this.#secret).update(JSON.stringify(parts)).digest();
    return digest.subarray(0, SIGNATURE_BYTES).toString("base64url");
  }

  /**
   * It lives in the ledger, so a link holds on every replica and after a restart, with nothing to configure.
   */
  async #sharedSecret(): Promise<string> {
    const fresh = randomBytes(32).toString("hex");
    const stored = await this.#ledger.changeRecord(
      { ...HOUSEKEEPING, key: "linkSecret" },
      (was) => was ?? fresh,
    );
    return String(stored ?? fresh);
  }
}
