import { useEffect, useRef, useState } from "preact/hooks";
import type { Card, Cards } from "../src/index.js";
import { hostCan, readJson } from "./host.ts";

/** As many as the server gives in one read. */
export const CARDS_AT_ONCE = 12;
const FIRST_PAUSE_MS = 1_500;
const LONGEST_PAUSE_MS = 15_000;
const SLOWING = 1.03;

export interface LiveCards {
  cards: Card[];
  demo: boolean;
  /** Whether the last look failed. It is tried again. */
  stale: boolean;
  refresh(): void;
}

/** Replaces each card with the ledger's, and looks again, ever less often, until none can change. */
export function useCards(first: readonly Card[]): LiveCards {
  const known = useRef(new Map<string, Card>()).current;
  const [{ demo, stale }, setStanding] = useState({ demo: false, stale: false });
  const [round, setRound] = useState(0);

  useEffect(() => {
    if (!hostCan("serverResources")) return undefined;
    const stopped = new AbortController();
    let timer: number | undefined;

    const look = async (ids: string[], pauseMs: number): Promise<void> => {
      let open = ids;
      try {
        if (!document.hidden) {
          const { cards, demo } = await readCards(ids, stopped.signal);
          for (const card of cards) known.set(card.id, card);
          open = cards.filter(({ live }) => live).map(({ id }) => id);
          setStanding({ demo, stale: false });
        }
      } catch {
        if (!stopped.signal.aborted) setStanding((standing) => ({ ...standing, stale: true }));
      }
      if (open.length > 0 && !stopped.signal.aborted)
        timer = setTimeout(look, pauseMs, open, Math.min(pauseMs * SLOWING, LONGEST_PAUSE_MS));
    };
    void look(
      first.map(({ id }) => id),
      FIRST_PAUSE_MS,
    );
    return () => {
      stopped.abort();
      clearTimeout(timer);
    };
  }, [first, round]);

  return {
    cards: first.map((card) => known.get(card.id) ?? card),
    demo,
    stale,
    refresh: () => setRound((count) => count + 1),
  };
}

async function readCards(ids: readonly string[], signal: AbortSignal): Promise<Cards> {
  const all: Cards = { cards: [], demo: false };
  for (let start = 0; start < ids.length; start += CARDS_AT_ONCE) {
    const some = ids.slice(start, start + CARDS_AT_ONCE).map(encodeURIComponent);
    const { cards, demo } = await readJson<Cards>(`longhaul://cards/${some.join(",")}`, signal);
    all.cards.push(...cards);
    all.demo = demo;
  }
  return all;
}
