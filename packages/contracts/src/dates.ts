import { LonghaulError } from "./errors.ts";
import type { Period } from "./reports.ts";

const DATE = /^(\d{4})(?:[-/.](\d{1,2})(?:[-/.](\d{1,2}))?)?$/;
const DATE_AND_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d[\d:.]*) ?(Z|[+-]\d\d:\d\d)?$/i;

/**
 * The period between two dates as people type them: a year, a month, a day or an ISO time. Both ends are included,
 * so `until` 2026-11 covers all of November. Without a zone they are in this machine's.
 */
export function readPeriod(typed: { since?: string; until?: string }): Period {
  const since = typed.since ? spanOf(typed.since, "since").since : undefined;
  const until = typed.until ? spanOf(typed.until, "until").until : undefined;
  if (since !== undefined && until !== undefined && since >= until)
    throw new LonghaulError(`since (${typed.since}) is after until (${typed.until})`);
  return { since, until };
}

/** The date in this machine's zone, as in 2026-11-30. */
export function localDate(time: number): string {
  const date = new Date(time);
  const twoDigits = (part: number): string => String(part).padStart(2, "0");
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
}

function spanOf(typed: string, name: string): Required<Period> {
  const span = calendarSpan(typed.trim()) ?? instant(typed.trim());
  if (span) return span;
  throw new LonghaulError(`${name} is ${JSON.stringify(typed.slice(0, 40))}, which is not a date`, {
    remedy: "Write the year first, as in 2026-11, 2026-11-30 or 2026-11-30T18:00",
  });
}

function calendarSpan(typed: string): Required<Period> | undefined {
  const [year, month, day] = (DATE.exec(typed) ?? [])
    .slice(1)
    .map((part) => (part ? Number(part) : undefined));
  if (year === undefined) return undefined;
  const start = new Date(year, (month ?? 1) - 1, day ?? 1);
  // `Date` would take 31 February for a day in March.
  if (start.getMonth() + 1 !== (month ?? 1) || start.getDate() !== (day ?? 1)) return undefined;
  const end = day ? new Date(year, start.getMonth(), day + 1) : new Date(year, month ?? 12);
  return { since: start.getTime(), until: end.getTime() };
}

function instant(typed: string): Required<Period> | undefined {
  const [, day = "", time, zone = ""] = DATE_AND_TIME.exec(typed) ?? [];
  const at = Date.parse(`${day}T${time}${zone.toUpperCase()}`);
  return calendarSpan(day) && !Number.isNaN(at) ? { since: at, until: at + 1 } : undefined;
}
