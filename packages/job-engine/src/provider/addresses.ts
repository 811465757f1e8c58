import { HOUSEKEEPING, type Ledger, type RecordKey } from "../ledger/ledger.ts";
import type { Account } from "./accounts.ts";

/**
 * Which base URLs have ever answered. One that has, and cannot be reached now, is worth waiting for. One that
 * never has is usually mistyped.
 */
export class KnownAddresses {
  readonly #ledger: Ledger;
  readonly #recorded = new Set<string>();

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  async hasAnswered({ baseUrl, hasAnswered }: Account): Promise<boolean> {
    return hasAnswered || (await this.#ledger.readRecord(recordOf(baseUrl))) === true;
  }

  /**
   * Records in the ledger, once, that this address has answered. A failed write is retried on the next call.
   */
  async remember({ baseUrl, hasAnswered }: Account): Promise<void> {
    if (!hasAnswered || this.#recorded.has(baseUrl)) return;
    this.#recorded.add(baseUrl);
    try {
      if (await this.#ledger.readRecord(recordOf(baseUrl))) return;
      await this.#ledger.changeRecord(recordOf(baseUrl), () => true);
    } catch {
      this.#recorded.delete(baseUrl);
    }
  }
}

function recordOf(baseUrl: string): RecordKey {
  return { ...HOUSEKEEPING, key: `answered ${baseUrl}` };
}
