import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { renderSVG } from "uqr";
import type { Card } from "../src/index.js";
import { hostCan, open } from "./host.ts";
import { Failure } from "./parts.tsx";
import { useTask } from "./use-task.ts";

export function Invoice({ invoice, sats, expiresAt }: NonNullable<Card["payment"]>): JSX.Element {
  const link = `lightning:${invoice}`;
  // Capitals fit QR's alphanumeric mode, which makes a coarser code that is easier to scan.
  const code = useMemo(() => renderSVG(link.toUpperCase(), { border: 4 }), [link]);
  const task = useTask<void>();
  const openWallet = (): void =>
    task.start(() => open(link, "This host does not open wallets. Scan the code, or copy the invoice."));
  return (
    <section class="invoice">
      <img src={`data:image/svg+xml,${encodeURIComponent(code)}`} alt="QR code of the Lightning invoice" />
      <div>
        <strong>{sats.toLocaleString("en")} sats</strong>
        <p>Pay by {new Date(expiresAt).toLocaleTimeString([], { timeStyle: "short" })} to start it.</p>
        <input
          readOnly
          aria-label="Lightning invoice"
          value={invoice}
          onFocus={(event) => event.currentTarget.select()}
        />
        {hostCan("openLinks") && (
          <button type="button" onClick={openWallet}>
            Open wallet
          </button>
        )}
        <Failure task={task} />
      </div>
    </section>
  );
}
