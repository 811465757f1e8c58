import type { BackgroundRunner } from "@longhaul/contracts";
import { formatAge } from "./words.ts";

export function describeRunner(
  { server, version, pid, startedAt, leaving, log }: BackgroundRunner,
  now: number,
): string {
  const state = leaving ? "finishing its paid requests and leaving" : `up ${formatAge(now - startedAt)}`;
  return `${server} ${version}, process ${pid}, ${state}. Log: ${log}`;
}
