import { randomBytes } from "node:crypto";
import { bech32 } from "@scure/base";

const TAG = { paymentHash: 1, expiry: 6, description: 13 };
const TIMESTAMP_WORDS = 7;
const SIGNATURE_WORDS = 104;

export interface InvoiceFields {
  /** Left out of an amountless invoice. */
  sats: number | undefined;
  description: string;
  createdAt: number;
  lifetimeMs: number;
}

/** A BOLT11 string that decoders read. Its signature is all zeroes, so no wallet can pay it. */
export function encodeInvoice({ sats, description, createdAt, lifetimeMs }: InvoiceFields): string {
  const words = [
    ...numberWords(Math.floor(createdAt / 1000), TIMESTAMP_WORDS),
    ...tagged(TAG.paymentHash, bech32.toWords(randomBytes(32))),
    ...tagged(TAG.description, bech32.toWords(Buffer.from(description))),
    ...tagged(TAG.expiry, numberWords(Math.ceil(lifetimeMs / 1000))),
    ...numberWords(0, SIGNATURE_WORDS),
  ];
  // The multiplier `n` counts tenths of a sat.
  return bech32.encode(sats === undefined ? "lnbc" : `lnbc${sats * 10}n`, words, false);
}

/** An LNURL is a URL in bech32. */
export function encodeLnurl(url: string): string {
  return bech32.encode("lnurl", bech32.toWords(Buffer.from(url)), false);
}

function tagged(type: number, value: number[]): number[] {
  return [type, ...numberWords(value.length, 2), ...value];
}

/** A number as big-endian 5-bit words. */
function numberWords(value: number, width = 1): number[] {
  return [...value.toString(32).padStart(width, "0")].map((digit) => Number.parseInt(digit, 32));
}
