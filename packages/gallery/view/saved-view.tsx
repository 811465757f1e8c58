import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { SavedPage } from "../src/index.js";
import { CardFrame } from "./job-card.tsx";
import { Progress, RelativeTime } from "./parts.tsx";
import { FIRST_PAGE, type Place, RowTable } from "./rows/row-table.tsx";

const PAGE_SIZE = 60;
const RELOAD_MS = 5_000;
const ACTIVITY = ["pointermove", "pointerdown", "keydown", "wheel"];

/** A group's page on disk, which holds all its rows. Its place is kept in the history, and so survives a reload. */
export function SavedView({ saved }: { saved: SavedPage }): JSX.Element {
  const { card, savedAt, rows, ...summary } = saved;
  const [place, setPlace] = useState<Place>(history.state ?? FIRST_PAGE);
  useEffect(() => history.replaceState(place, ""), [place]);
  useEffect(() => {
    document.title = card.label || card.id;
    return card.live ? reloadWhenIdle() : undefined;
  }, []);

  const listed = place.filter === "all" ? rows : rows.filter(({ failed }) => failed);
  const page = Math.max(0, Math.min(place.page, Math.ceil(listed.length / PAGE_SIZE) - 1));
  const shown = {
    ...summary,
    page,
    pageSize: PAGE_SIZE,
    rows: listed.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE),
  };
  return (
    <main class="saved">
      <CardFrame card={card} wide>
        {card.live && <Progress percent={card.progress} label="Progress" />}
        <RowTable shown={shown} filter={place.filter} onMove={setPlace} />
      </CardFrame>
      <p class="footnote">
        {card.id} · written <RelativeTime at={savedAt} />
        {card.live && " · reloads while the work runs"}
      </p>
    </main>
  );
}

/** A page on disk cannot read its own file, so it reloads, but never under the user's hands. */
function reloadWhenIdle(): () => void {
  let activeAt = performance.now();
  const onActivity = (): void => {
    activeAt = performance.now();
  };
  for (const type of ACTIVITY) addEventListener(type, onActivity, { passive: true });
  const timer = setInterval(() => {
    const isInUse = document.querySelector("dialog[open], select:focus") || String(getSelection());
    if (!document.hidden && !isInUse && performance.now() - activeAt > RELOAD_MS) location.reload();
  }, RELOAD_MS / 5);
  return () => clearInterval(timer);
}
