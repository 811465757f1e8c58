import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Card } from "../src/index.js";
import { CancelButton } from "./cancel-button.tsx";
import { hostCan } from "./host.ts";
import { Invoice } from "./invoice.tsx";
import { Progress, RelativeTime } from "./parts.tsx";
import { Results } from "./results.tsx";

const STATE_NAMES: Record<string, string> = {
  awaiting_payment: "Awaiting payment",
  queued: "Queued",
  submitting: "Sending",
  running: "Running",
  collecting: "Saving",
  succeeded: "Done",
  partial: "Partly done",
  failed: "Failed",
  cancelled: "Cancelled",
  expired: "Expired",
  unknown: "Outcome unknown",
};

export function JobCard({ card, onChange }: { card: Card; onChange(): void }): JSX.Element {
  const { id, state, live, label, model, createdAt, progress, cost, counts, files, payment, cancel } = card;
  const titleId = useId();
  const needsRoom = files.length > 2 || files.some(({ kind }) => kind === "sheet");
  return (
    <article class={needsRoom ? "card wide" : "card"} data-state={state} aria-labelledby={titleId}>
      <header>
        <p class="standing">
          <span class="state" role="status">
            {STATE_NAMES[state] ?? state}
          </span>
          {counts && <span>{counts}</span>}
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
      {payment && <Invoice {...payment} />}
      {live && !payment && (
        <div class={files.length === 0 ? "stage" : "under-way"}>
          <Progress percent={progress || undefined} label="Progress" />
        </div>
      )}
      <Results files={files} moreFiles={card.moreFiles} />
      {card.errors.map((error) => (
        <p key={error} class="remark error">
          {error}
        </p>
      ))}
      {card.notes.map((note) => (
        <p key={note} class="remark">
          {note}
        </p>
      ))}
      {cancel && hostCan("serverTools") && <CancelButton id={id} call={cancel} onDone={onChange} />}
    </article>
  );
}
