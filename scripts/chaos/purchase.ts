import type { Charge } from "@longhaul/fakes";

export interface Purchase extends Charge {
  /** The provider failed or cancelled the work. */
  undone: boolean;
  /** What must not be bought again: its tag or, of a batch, each row that was answered. */
  requests: string[];
}
