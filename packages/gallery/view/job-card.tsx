import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import type { Card } from "../src/index.js";
import { CancelButton } from "./cancel-button.tsx";
import { hostCan } from "./host.ts";
import { Invoice, Refund } from "./lightning.tsx";
import { Progress, RelativeTime, stateName } from "./parts.tsx";
import { Documents, Results } from "./results.tsx";
import { LiveRows } from "./rows/live-rows.tsx";

export function JobCard({ card, onChange }: { card: Card; onChange(): void }): JSX.Element {
  const { id, live, progress, files, outputs = [], payment, refund, cancel, rows } = card;
  const needsRoom = rows !== undefined || files.length > 2 || files.some(({ kind }) => kind === "sheet");
  // A file's URI names the job that saved it, so these are the group's own, and not its rows'.
  const own = files.filter(({ uri }) => uri.includes(`/${id}/`));
  // Rows show their own errors.
  const errors = rows ? (rows.error ? [rows.error] : []) : card.errors;
  return (
    <CardFrame card={card} wide={needsRoom}>
      {payment && <Invoice {...payment} />}
      {live && !payment && (
        <div class={files.length === 0 && !rows ? "stage" : "under-way"}>
          <Progress percent={progress || undefined} label="Progress" />
        </div>
      )}
      {rows ? (
        <LiveRows card={card} tally={rows} onChange={onChange} />
      ) : (
        <Results files={files} moreFiles={card.moreFiles} />
      )}
      {errors.map((error) => (
        <p key={error} class="remark error">
          {error}
        </p>
      ))}
      {refund && <Refund {...refund} />}
      {card.notes.map((note) => (
        <p key={note} class="remark">
          {note}
        </p>
      ))}
      <Documents files={rows ? [...outputs, ...own] : outputs} />
      {cancel && hostCan("serverTools") && <CancelButton id={id} call={cancel} onDone={onChange} />}
    </CardFrame>
  );
}

/** A job's state, name and cost, above whatever it has to show. */
export function CardFrame({
  card,
  wide,
  children,
}: {
  card: Card;
  wide: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const { id, state, label, model, createdAt, cost, counts } = card;
  const titleId = useId();
  return (
    <article class={wide ? "card wide" : "card"} data-state={state} aria-labelledby={titleId}>
      <header>
        <p class="standing">
          <span class="state pill" role="status">
            {stateName(state)}
          </span>
          {counts && <span class="counts">{counts}</span>}
          {cost && <span class="cost">{cost}</span>}
        </p>
        <h2 id={titleId} title={label} dir="auto">
          {label || id}
        </h2>
        <p class="facts">
          {model && <span>{model}</span>}
          {createdAt !== undefined && <RelativeTime at={createdAt} />}
        </p>
      </header>
      {children}
    </article>
  );
}
