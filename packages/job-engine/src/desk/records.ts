import type { Ledger } from "../ledger/ledger.ts";

/** Small JSON values of one kind and one owner, kept in the ledger beside the jobs. */
export class Records<Value> {
  readonly #ledger: Ledger;
  readonly #scope: { owner: string; kind: string };

  constructor(ledger: Ledger, owner: string, kind: string) {
    this.#ledger = ledger;
    this.#scope = { owner, kind };
  }

  async get(key: string): Promise<Value | undefined> {
    return (await this.#ledger.readRecord({ ...this.#scope, key })) as Value | undefined;
  }

  /** Most recently changed first. */
  async all(): Promise<Map<string, Value>> {
    return (await this.#ledger.readRecords(this.#scope.owner, this.#scope.kind)) as Map<string, Value>;
  }

  /** Atomic across processes, so `change` may run more than once. Returns the previous value. */
  async change(
    key: string,
    change: (value: Value | undefined) => Value | undefined,
  ): Promise<Value | undefined> {
    const before = await this.#ledger.changeRecord({ ...this.#scope, key }, (value) =>
      change(value as Value | undefined),
    );
    return before as Value | undefined;
  }

  async set(key: string, value: Value): Promise<void> {
    await this.change(key, () => value);
  }

  /** Returns the deleted value. */
  delete(key: string): Promise<Value | undefined> {
    return this.change(key, () => undefined);
  }
}
