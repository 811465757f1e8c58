import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Failure, plural, singleClick } from "../parts.tsx";
import { useTask } from "../use-task.ts";
import type { Offer } from "./redo.ts";

const DOLLARS = new Intl.NumberFormat("en-US", {
  style: "currency",
  currency: "USD",
  maximumFractionDigits: 4,
});

/** Asks for a price, and only once it is shown offers the button that buys. That never takes the focus by itself. */
export function Quote({ ask, onBuy }: { ask(): Promise<Offer>; onBuy(offer: Offer): void }): JSX.Element {
  const task = useTask<Offer>();
  useEffect(() => task.start(ask), []);
  const offer = task.value;
  if (task.error) return <Failure task={task} />;
  return (
    <div class="quote">
      <div role="status">
        <strong>{offer ? priceOf(offer) : "Pricing…"}</strong>
        {offer && <p class="remark">{termsOf(offer)}</p>}
      </div>
      {offer && !offer.isRefused && (
        <button type="button" class="primary" onClick={singleClick(() => onBuy(offer))}>
          {offer.usd === 0 ? "Redo now" : "Buy and redo"}
        </button>
      )}
      {offer && offer.notices.length > 0 && (
        <details open={offer.isRefused}>
          <summary>{plural(offer.notices.length, "note")} on this price</summary>
          {offer.notices.map((notice) => (
            <p key={notice}>{notice}</p>
          ))}
        </details>
      )}
    </div>
  );
}

export function priceOf({ usd }: Offer): string {
  if (usd === undefined) return "Price unknown";
  return usd === 0 ? "Free" : usd < 1e-4 ? "Under $0.0001" : `About ${DOLLARS.format(usd)}`;
}

function termsOf({ requests, ceiling, isRefused }: Offer): string {
  if (isRefused) return "It cannot be bought now.";
  const limit = ceiling ? `, with a ceiling of ${DOLLARS.format(ceiling)}` : "";
  return `${plural(requests, "request")}${limit}. Earlier takes are kept.`;
}
