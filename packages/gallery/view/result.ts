import type { Card } from "../src/index.js";

/** The part of every server's `job` and `items` that is read here. */
interface JobView {
  id: string;
  state: string;
  files: string[];
  label?: string;
  model?: string;
  progress?: number;
  error?: string;
  note?: string;
  notices?: string[];
}

export interface ToolResult {
  job?: JobView;
  items?: JobView[];
  notices?: string[];
  /** Only a list of the ledger has a total. */
  counts?: { total?: number };
  cursor?: string;
}

/**
 * Builds cards from a tool's result. They show until the server's cards load, or for good if the host cannot read
 * those.
 */
export function cardsOf({ job, items = [], notices: ofJob }: ToolResult): Card[] {
  const cards = (job ? [{ ...job, notices: ofJob }] : items).map(
    ({ id, state, label, model, progress, files, error, note, notices = [] }): Card => ({
      id,
      state,
      label,
      model,
      progress,
      live: false,
      errors: error ? [error] : [],
      notes: [...(note ? [note] : []), ...notices, ...files],
      files: [],
    }),
  );
  // A job that was asked for by two of its ids is answered twice.
  return [...new Map(cards.map((card) => [card.id, card])).values()];
}
