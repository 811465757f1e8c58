import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

const TICK_MS = 5_000;
const RELATIVE = new Intl.RelativeTimeFormat("en", { style: "short" });
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

const STATE_NAMES: Record<string, string> = {
  awaiting_payment: "Awaiting payment",
  queued: "Queued",
  submitting: "Sending",
  running: "Running",
  collecting: "Saving",
  pending: "Pending",
  unfinished: "Unfinished",
  succeeded: "Done",
  partial: "Partly done",
  failed: "Failed",
  cancelled: "Cancelled",
  expired: "Expired",
  unknown: "Outcome unknown",
};

const ICONS = {
  open: "M9.5 2.5h4v4M13.5 2.5 7.5 8.5M12 9.5v3a1 1 0 0 1-1 1H3.5a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1h3",
  download: "M8 2.5v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
  previous: "M10 3.5 5.5 8l4.5 4.5",
  next: "M6 3.5 10.5 8 6 12.5",
  close: "M4 4l8 8M12 4l-8 8",
  play: "M5.5 3.5v9l7-4.5z",
  sound: "M2.5 7v2M5.25 4.5v7M8 2.5v11M10.75 5.5v5M13.5 7v2",
  warning: "M8 2.5 14 13H2zM8 6.75v2.75M8 11.2v.1",
};

export function stateName(state: string): string {
  return STATE_NAMES[state] ?? state;
}

export function Icon({ name }: { name: keyof typeof ICONS }): JSX.Element {
  return (
    <svg viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: keyof typeof ICONS;
  label: string;
  busy?: boolean;
  /** Without it the button is shown as unavailable, and keeps the focus if it has it. */
  onClick: (() => void) | undefined;
}

export function IconButton({ icon, label, busy, onClick }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="icon"
      title={label}
      aria-label={label}
      aria-busy={busy}
      aria-disabled={!onClick}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

/** Ignores all but the first click of a double click, which could land on a button that the first has revealed. */
export function singleClick(action: () => void): (event: MouseEvent) => void {
  return ({ detail }) => detail < 2 && action();
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Such as `3 min. ago`, kept up to date. */
export function RelativeTime({ at }: { at: number }): JSX.Element {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const [unit, ms] = UNITS.find(([, length]) => Math.abs(at - now) >= length) ?? [];
  const date = new Date(at);
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString()}>
      {unit && ms ? RELATIVE.format(Math.trunc((at - now) / ms), unit) : "just now"}
    </time>
  );
}

/** A progress bar, which is indeterminate when `percent` is undefined. */
export function Progress({ percent, label }: { percent: number | undefined; label: string }): JSX.Element {
  return (
    <div class="progress">
      <div class="track" role="progressbar" aria-label={label} aria-valuenow={percent}>
        <div style={{ width: percent === undefined ? undefined : `${percent}%` }} />
      </div>
      {percent !== undefined && <span>{Math.floor(percent)}%</span>}
    </div>
  );
}

export function Failure({ task: { error } }: { task: { error?: string } }): JSX.Element | null {
  return error ? (
    <p class="remark error" role="alert">
      {error}
    </p>
  ) : null;
}

export function formatSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
