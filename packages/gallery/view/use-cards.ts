import { useEffect, useRef, useState } from "preact/hooks";
import type { Card, Cards } from "../src/index.js";
import { hostCan, readJson } from "./host.ts";

/** The most cards that the server returns in one read. */
export const CARDS_PER_PAGE = 12;
const FIRST_POLL_MS = 1_500;
const MAX_POLL_MS = 15_000;
const POLL_BACKOFF = 1.03;

export interface LiveCards {
  cards: Card[];
  demo: boolean;
  /** Whether the last poll failed. It is retried. */
  stale: boolean;
  refresh(): void;
}

/** Polls the server for the current state of each card, at growing intervals, until none can change. */
export function useCards(first: readonly Card[]): LiveCards {
  const known = useRef(new Map<string, Card>()).current;
  const [{ demo, stale }, setStatus] = useState({ demo: false, stale: false });
  const [round, setRound] = useState(0);

  useEffect(() => {
    if (!hostCan("serverResources")) return undefined;
    const stopped = new AbortController();
    let timer: number | undefined;

    const poll = async (ids: string[], delayMs: number): Promise<void> => {
      let open = ids;
      try {
        if (!document.hidden) {
          const { cards, demo } = await readCards(ids, stopped.signal);
          for (const card of cards) known.set(card.id, card);
          open = cards.filter(({ live }) => live).map(({ id }) => id);
          setStatus({ demo, stale: false });
        }
      } catch {
        if (!stopped.signal.aborted) setStatus((status) => ({ ...status, stale: true }));
      }
      if (open.length > 0 && !stopped.signal.aborted)
        timer = setTimeout(poll, delayMs, open, Math.min(delayMs * POLL_BACKOFF, MAX_POLL_MS));
    };
    void poll(
      first.map(({ id }) => id),
      FIRST_POLL_MS,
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
  for (let start = 0; start < ids.length; start += CARDS_PER_PAGE) {
    const some = ids.slice(start, start + CARDS_PER_PAGE).map(encodeURIComponent);
    const { cards, demo } = await readJson<Cards>(`longhaul://cards/${some.join(",")}`, signal);
    all.cards.push(...cards);
    all.demo = demo;
  }
  return all;
}
