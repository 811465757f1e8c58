import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Row, RowFilter, RowPage } from "../../src/index.js";
import { IconButton, plural } from "../parts.tsx";
import { Viewer } from "../viewer.tsx";
import { cellTitle, type Marking, RowItem, stepStyle } from "./row-item.tsx";

/** More steps than this wrap, and each cell then carries its step's name in place of a heading. */
const STEPS_IN_A_LINE = 3;

export interface Place {
  filter: RowFilter;
  page: number;
}

export const FIRST_PAGE: Place = { filter: "all", page: 0 };

interface Props {
  shown: RowPage;
  filter: RowFilter;
  onMove(to: Place): void;
  /** Absent where rows cannot be redone. */
  marking?: Marking;
}

/** One page of a group's rows: a grid if each has one picture or clip, and otherwise a line for each. */
export function RowTable({ shown, filter, onMove, marking }: Props): JSX.Element {
  const { steps, joins, rows, total, failed, page } = shown;
  const isGrid = steps.length === 1 && !steps[0]?.isText;
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => scroller.current?.scrollTo(0, 0), [filter, page]);
  // It is kept as it was, in case a refresh takes it off this page while the user is looking at it.
  const [viewed, view] = useState<{ row: Row; step: number }>();

  const item = (row: Row, isJoin: boolean): JSX.Element => (
    <RowItem
      key={isJoin ? row.title : row.index}
      row={row}
      steps={isJoin ? [{ name: "", model: "", isText: false, shape: 16 / 9 }] : steps}
      marking={marking}
      onView={(step) => view({ row, step })}
    />
  );
  const viewer = ({ row: opened, step }: { row: Row; step: number }): JSX.Element | null => {
    const isJoin = opened.index < 0;
    const others = (isJoin ? joins : rows).filter(({ cells }) => cells[step]);
    const at = others.findIndex(({ index }) => index === opened.index);
    const row = others[at] ?? opened;
    const cell = row.cells[step];
    const moveTo = (to: Row | undefined): (() => void) | undefined => to && (() => view({ row: to, step }));
    return cell ? (
      <Viewer
        title={cellTitle(row, isJoin ? undefined : steps[step])}
        cell={cell}
        onPrevious={moveTo(others[at - 1])}
        onNext={moveTo(others[at + 1])}
        onClose={() => view(undefined)}
      />
    ) : null;
  };
  return (
    <>
      <div class="toolbar">
        <div class="segments">
          <button type="button" aria-pressed={filter === "all"} onClick={() => onMove(FIRST_PAGE)}>
            All rows <span>{total.toLocaleString("en")}</span>
          </button>
          <button
            type="button"
            aria-pressed={filter === "failed"}
            onClick={() => onMove({ filter: "failed", page: 0 })}
          >
            Failed <span class={failed > 0 ? "alarm" : undefined}>{failed.toLocaleString("en")}</span>
          </button>
        </div>
        <Pager
          shown={shown}
          count={filter === "all" ? total : failed}
          onMove={(to) => onMove({ filter, page: to })}
        />
      </div>
      <div
        class="rows"
        ref={scroller}
        data-layout={isGrid ? "grid" : steps.length > STEPS_IN_A_LINE ? "wrapped" : "lines"}
      >
        {joins.length > 0 && (
          <ol class="joins" aria-label="Made from all rows">
            {joins.map((row) => item(row, true))}
          </ol>
        )}
        {!isGrid && rows.length > 0 && (
          <div class="heading" aria-hidden="true">
            <span>Row</span>
            <span class="cells">
              {steps.map((step) => (
                <span key={step.name} class="slot" title={step.model} {...stepStyle(step)}>
                  {step.name}
                </span>
              ))}
            </span>
            <span class="outcome">State</span>
          </div>
        )}
        <ol aria-label={plural(total, "row")} style={{ "--shape": steps[0]?.shape }}>
          {rows.map((row) => item(row, false))}
        </ol>
        {rows.length === 0 && <p class="empty">{filter === "all" ? "No rows." : "No row has failed."}</p>}
      </div>
      {viewed && viewer(viewed)}
    </>
  );
}

function Pager({
  shown: { page, pageSize },
  count,
  onMove,
}: {
  shown: RowPage;
  count: number;
  onMove(page: number): void;
}): JSX.Element | null {
  const pages = Math.ceil(count / pageSize);
  if (pages < 2) return null;
  return (
    <nav class="pager" aria-label="Pages of rows">
      <IconButton
        icon="previous"
        label="Previous page"
        onClick={page > 0 ? () => onMove(page - 1) : undefined}
      />
      <select
        aria-label="Rows shown"
        value={page}
        onChange={(event) => onMove(Number(event.currentTarget.value))}
      >
        {Array.from({ length: pages }, (_, at) => (
          <option key={at} value={at}>
            {at * pageSize + 1}–{Math.min(count, (at + 1) * pageSize)}
          </option>
        ))}
      </select>
      <IconButton
        icon="next"
        label="Next page"
        onClick={page < pages - 1 ? () => onMove(page + 1) : undefined}
      />
    </nav>
  );
}
