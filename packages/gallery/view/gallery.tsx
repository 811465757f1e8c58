import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { callTool, hostCan } from "./host.ts";
import { JobCard } from "./job-card.tsx";
import { Failure } from "./parts.tsx";
import { cardsOf, type ToolResult } from "./result.ts";
import { CARDS_PER_PAGE, useCards } from "./use-cards.ts";
import { useTask } from "./use-task.ts";

/** The jobs of a tool's result. `input` is what the tool was called with, from which a list is continued. */
export function Gallery({
  first,
  input,
}: {
  first: ToolResult;
  input: Record<string, unknown>;
}): JSX.Element {
  const [result, setResult] = useState(first);
  const [count, setCount] = useState(CARDS_PER_PAGE);
  const all = useMemo(() => cardsOf(result), [result]);
  const { cards, demo, listTool, stale, refresh } = useCards(
    useMemo(() => all.slice(0, count), [all, count]),
  );
  const task = useTask<void>();

  const { job, items = [], counts: { total } = {}, cursor } = result;
  const hasLaterPage = !job && cursor !== undefined;
  const canList = hasLaterPage && total !== undefined && listTool && hostCan("serverTools");
  const showMore = (): void =>
    task.start(async () => {
      if (canList && all.length < count + CARDS_PER_PAGE) {
        const { data } = await callTool<ToolResult>({ name: listTool, arguments: { ...input, cursor } });
        setResult({ ...data, items: [...items, ...(data.items ?? [])] });
      }
      setCount(count + CARDS_PER_PAGE);
    });
  // A list that began at a cursor does not say how many jobs came before it.
  const rest = !hasLaterPage ? all.length - count : total && !input.cursor && total - cards.length;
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
      <Failure task={task} />
      {all.length > count || canList ? (
        <button type="button" class="more" aria-busy={task.busy} onClick={showMore}>
          Show more jobs{rest ? ` (${rest})` : ""}
        </button>
      ) : (
        hasLaterPage && <p class="footnote">There are more jobs. Ask for the next page in the chat.</p>
      )}
      {demo && <p class="footnote">Demo: the provider is simulated and nothing is billed.</p>}
    </main>
  );
}
