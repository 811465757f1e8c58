import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

const TICK_MS = 5_000;
const RELATIVE = new Intl.RelativeTimeFormat("en", { style: "short" });
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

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
