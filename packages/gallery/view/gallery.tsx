import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Card } from "../src/index.js";
import { JobCard } from "./job-card.tsx";
import { CARDS_PER_PAGE, useCards } from "./use-cards.ts";

export function Gallery({ first }: { first: readonly Card[] }): JSX.Element {
  const [count, setCount] = useState(CARDS_PER_PAGE);
  const { cards, demo, stale, refresh } = useCards(useMemo(() => first.slice(0, count), [first, count]));
  return (
    <main>
      {stale && (
        <p class="banner" role="status">
          The server is not answering, so this may be out of date. The jobs are safe.
        </p>
      )}
      <div class="cards">
        {cards.map((card) => (
          <JobCard key={card.id} card={card} onChange={refresh} />
        ))}
      </div>
      {first.length > count && (
        <button type="button" class="more" onClick={() => setCount(count + CARDS_PER_PAGE)}>
          Show more jobs ({first.length - count})
        </button>
      )}
      {demo && <p class="footnote">Demo: the provider is simulated and nothing is billed.</p>}
    </main>
  );
}
