import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Row, RowSummary } from "../../src/index.js";
import { act } from "../host.ts";
import { Failure, plural, singleClick } from "../parts.tsx";
import { useTask } from "../use-task.ts";
import { priceOf, Quote } from "./quote.tsx";
import { namesOf, type Offer, offerFor, type RedoCall, type Scope } from "./redo.ts";

const NAMES_TOLD = 20;

interface Props {
  id: string;
  call: RedoCall;
  live: boolean;
  summary: RowSummary;
  marked: readonly Row[];
  onClear(): void;
  onRedone(): void;
  /** Also called after an error, since a call that timed out may have bought the rows. */
  onChange(): void;
}

/** Redoes the marked rows, or else all that failed. The price comes first, and another button buys. */
export function RedoBar({
  id,
  call,
  live,
  summary,
  marked,
  onClear,
  onRedone,
  onChange,
}: Props): JSX.Element {
  const { steps, joins, failed } = summary;
  const [picked, pick] = useState<Scope>();
  const [isAsking, setAsking] = useState(false);
  const [includeUnknown, setIncludeUnknown] = useState(false);
  const bar = useRef<HTMLDivElement>(null);
  const purchase = useTask<void>();

  const hasSteps = steps.length > 1 && marked.some(({ index }) => index >= 0);
  const scopes: [Scope, string][] = [
    ...(marked.every((row) => row.failed) ? [["missing", "Failed steps"] as [Scope, string]] : []),
    ["all", "Every step"],
    ...steps.flatMap(({ name }, at): [Scope, string][] =>
      marked.some(({ index, cells }) => index >= 0 && cells[at]) ? [[at, `From ${name}`]] : [],
    ),
  ];
  const [scope = "all"] = hasSteps ? (scopes.find(([each]) => each === picked) ?? scopes[0] ?? []) : [];
  const rows = marked.length > 0 ? namesOf(marked, scope, steps) : undefined;
  const inDoubt = rows ? marked.some(({ cells }) => cells.some((cell) => cell?.inDoubt)) : summary.inDoubt;
  const failures = failed + joins.filter((join) => join.failed).length;
  const isPossible = !live && (rows !== undefined || failures > 0);

  // Consent is given for one choice of rows, and never carries over to another.
  const choice = JSON.stringify([rows, live]);
  useEffect(() => {
    setAsking(false);
    setIncludeUnknown(false);
  }, [choice]);

  const buy = (offer: Offer): void => {
    const named =
      rows && `${rows.slice(0, NAMES_TOLD).join(", ")}${rows.length > NAMES_TOLD ? " and more" : ""}`;
    const deed = `had ${named ? `these rows of ${id} redone (${named})` : `the failed rows of ${id} redone`}, after seeing the price: ${priceOf(offer)}. Do not retry them again`;
    setAsking(false);
    bar.current?.focus({ preventScroll: true });
    purchase.start(() => act(offer.call, deed).then(onRedone).finally(onChange));
  };
  const hint = live
    ? "Rows can be redone once the work has ended."
    : failures > 0
      ? `${plural(failures, "row")} failed.`
      : "Mark rows to redo them.";
  return (
    <div class={marked.length > 0 || isAsking ? "redo active" : "redo"} ref={bar} tabIndex={-1}>
      <div class="bar">
        <span class="name" role="status">
          {marked.length > 0 && <strong>{plural(marked.length, "row")} marked</strong>}{" "}
          {(live || marked.length === 0) && hint}
        </span>
        {marked.length > 0 && (
          <button type="button" class="quiet" onClick={onClear}>
            Clear
          </button>
        )}
        {hasSteps && (
          <select
            aria-label="Steps to redo"
            value={scopes.findIndex(([each]) => each === scope)}
            onChange={(event) => pick(scopes[Number(event.currentTarget.value)]?.[0])}
          >
            {scopes.map(([, words], at) => (
              <option key={words} value={at}>
                {words}
              </option>
            ))}
          </select>
        )}
        {isPossible && (
          <button
            type="button"
            class="toggle"
            aria-expanded={isAsking}
            aria-busy={purchase.busy}
            onClick={singleClick(() => setAsking(!isAsking && !purchase.busy))}
          >
            {isAsking ? "Not now" : "Redo…"}
          </button>
        )}
      </div>
      {isAsking && inDoubt && (
        <label class="doubt">
          <input
            type="checkbox"
            checked={includeUnknown}
            onChange={() => setIncludeUnknown(!includeUnknown)}
          />
          Also buy what may already have been billed
        </label>
      )}
      {isAsking && isPossible && (
        <Quote key={choice + includeUnknown} ask={() => offerFor(call, rows, includeUnknown)} onBuy={buy} />
      )}
      {!isAsking && <Failure task={purchase} />}
    </div>
  );
}
