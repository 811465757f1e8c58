import { type Cost, formatUsd } from "@longhaul/contracts";

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export { excerpt } from "@longhaul/contracts";

/** The two largest units, as in `3h 20m`. */
export function formatAge(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1_000));
  const [minutes, hours, days] = [
    Math.floor(seconds / 60),
    Math.floor(seconds / 3_600),
    Math.floor(seconds / 86_400),
  ];
  if (days > 0) return `${days}d ${hours % 24}h`;
  if (hours > 0) return `${hours}h ${minutes % 60}m`;
  return minutes > 0 ? `${minutes}m ${seconds % 60}s` : `${seconds}s`;
}

export function formatCost({ usd, sats, basis }: Cost): string {
  const qualifier = { estimate: "about ", limit: "up to ", unknown: "at least ", reported: "", invoice: "" }[
    basis
  ];
  const amounts = [
    usd !== undefined && `${qualifier}${formatUsd(usd)}`,
    sats !== undefined && `${sats} sats`,
  ];
  return amounts.filter(Boolean).join(" and ") || (basis === "invoice" ? "paid by invoice" : "price unknown");
}

/** Such as `2 succeeded, 1 failed`. Zeros are left out. */
export function formatCounts(counts: Readonly<Record<string, number | undefined>>): string {
  return Object.entries(counts)
    .filter(([name, count]) => name !== "total" && count)
    .map(([name, count]) => `${count} ${name.replace("_", " ")}`)
    .join(", ");
}
