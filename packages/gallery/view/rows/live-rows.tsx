import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Card, Row, RowPage, RowTally } from "../../src/index.js";
import { hostCan, readJson } from "../host.ts";
import { Failure } from "../parts.tsx";
import { useRead, useSeen } from "../use-read.ts";
import { RedoBar } from "./redo-bar.tsx";
import type { Marking } from "./row-item.tsx";
import { FIRST_PAGE, RowTable } from "./row-table.tsx";

/** A group's rows in a chat, read a page at a time. */
export function LiveRows({
  card,
  tally,
  onChange,
}: {
  card: Card;
  tally: RowTally;
  onChange(): void;
}): JSX.Element {
  const { id, live, redo } = card;
  const [frame, seen] = useSeen<HTMLDivElement>();
  const [{ filter, page }, move] = useState(FIRST_PAGE);
  const [marks, setMarks] = useState<ReadonlyMap<number, Row>>(new Map());

  // A success elsewhere changes nothing on a page whose own cells have all ended.
  const watched = useRef({ isPending: true, succeeded: 0 }).current;
  if (watched.isPending) watched.succeeded = tally.succeeded;
  const key = [filter, page, live, tally.round, tally.unsuccessful, watched.succeeded].join();
  const read = useRead(seen && key, async (signal) => {
    const shown = await readJson<RowPage>(`longhaul://jobs/${id}/rows/${filter}/${page}`, signal);
    watched.isPending = [...shown.rows, ...shown.joins].some(({ state }) => state === "pending");
    return shown;
  });
  const shown = read.value;

  const marking: Marking = {
    isMarked: ({ index }) => marks.has(index),
    toggle: (row) =>
      setMarks((last) => {
        const next = new Map(last);
        if (!next.delete(row.index)) next.set(row.index, row);
        return next;
      }),
  };
  const latest = [...(shown?.rows ?? []), ...(shown?.joins ?? [])];
  const marked = [...marks.values()].map((row) => latest.find(({ index }) => index === row.index) ?? row);
  const followRedo = (): void => {
    // The rows are no longer failed, so the view goes to where they now fill in.
    const [first] = marked.length > 0 ? marked : latest;
    move({ filter: "all", page: Math.floor(Math.max(0, first?.index ?? 0) / (shown?.pageSize ?? 1)) });
    setMarks(new Map());
  };
  const canRedo = redo !== undefined && hostCan("serverTools");
  return (
    <div class="group" ref={frame}>
      {shown ? (
        <RowTable shown={shown} filter={filter} onMove={move} marking={canRedo ? marking : undefined} />
      ) : (
        <div class="rows loading" />
      )}
      <Failure task={read} />
      {shown && canRedo && (
        <RedoBar
          id={id}
          call={redo}
          live={live}
          summary={shown}
          marked={marked}
          onClear={() => setMarks(new Map())}
          onRedone={followRedo}
          onChange={onChange}
        />
      )}
    </div>
  );
}
