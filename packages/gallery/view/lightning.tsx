import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { renderSVG } from "uqr";
import type { Card } from "../src/index.js";
import { hostCan, open } from "./host.ts";
import { Failure } from "./parts.tsx";
import { useTask } from "./use-task.ts";

export function Invoice({ invoice, sats, expiresAt }: NonNullable<Card["payment"]>): JSX.Element {
  const time = new Date(expiresAt).toLocaleTimeString([], { timeStyle: "short" });
  return (
    <ForWallet
      what="invoice"
      code={invoice}
      amount={`${sats.toLocaleString("en")} sats`}
      terms={`Pay by ${time} to start it.`}
    />
  );
}

export function Refund({ link, sats, claimBy }: NonNullable<Card["refund"]>): JSX.Element {
  const amount = sats === undefined ? "Refund" : `${sats.toLocaleString("en")} sats back`;
  return (
    <ForWallet
      what="refund link"
      code={link}
      amount={amount}
      terms={`Claim the refund with a Lightning wallet by ${claimBy}.`}
    />
  );
}

/** A code to scan, copy or open in a wallet. */
function ForWallet({
  what,
  code,
  amount,
  terms,
}: Record<"what" | "code" | "amount" | "terms", string>): JSX.Element {
  const link = `lightning:${code}`;
  // Capitals fit QR's alphanumeric mode, which makes a coarser code that is easier to scan.
  const picture = useMemo(() => renderSVG(link.toUpperCase(), { border: 4 }), [link]);
  const task = useTask<void>();
  const openWallet = (): void =>
    task.start(() => open(link, `This host does not open wallets. Scan the code, or copy the ${what}.`));
  return (
    <section class="invoice">
      <img
        src={`data:image/svg+xml,${encodeURIComponent(picture)}`}
        alt={`QR code of the Lightning ${what}`}
      />
      <div>
        <strong>{amount}</strong>
        <p>{terms}</p>
        <input
          readOnly
          aria-label={`Lightning ${what}`}
          value={code}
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
