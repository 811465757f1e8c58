import { DAY_MS, JOB_STATES } from "@longhaul/contracts";
import type { LatencySeries } from "../latency.ts";
import type { Runtime } from "../runtime.ts";

type Sample = [labels: Record<string, string>, value: number, suffix?: string];

/** In Prometheus's text format. No label names an owner or a job. */
export async function metrics({ engine: { ledger }, latency }: Runtime): Promise<string> {
  const [{ states, oldestDueMs }, spending] = await Promise.all([ledger.overview(), ledger.spending(DAY_MS)]);
  const spent = (field: "usd" | "sats" | "unpriced"): Sample[] =>
    spending.map((row) => [{ server: row.server, provider: row.provider }, row[field]]);
  return [
    family(
      "jobs",
      "gauge",
      "Paid requests in the ledger, by state.",
      JOB_STATES.map((state) => [{ state }, states.find((row) => row.state === state)?.jobs ?? 0]),
    ),
    family("oldest_due_job_age_seconds", "gauge", "How long the step that is most overdue has waited.", [
      [{}, oldestDueMs / 1_000],
    ]),
    family("spending_usd", "gauge", "Dollars spent in the last 24 hours, or reserved.", spent("usd")),
    family("spending_sats", "gauge", "Sats paid in the last 24 hours.", spent("sats")),
    family("unpriced_jobs", "gauge", "Jobs of the last 24 hours whose price is unknown.", spent("unpriced")),
    family(
      "upstream_request_duration_seconds",
      "histogram",
      "Time until a provider's status line, in this process.",
      latency.all().flatMap(histogram),
    ),
  ].join("");
}

function histogram({ labels, buckets, seconds, count }: LatencySeries): Sample[] {
  return [
    ...buckets.map(
      (bucket): Sample => [
        { ...labels, le: String(bucket.seconds).replace("Infinity", "+Inf") },
        bucket.count,
        "_bucket",
      ],
    ),
    [labels, seconds, "_sum"],
    [labels, count, "_count"],
  ];
}

function family(name: string, type: string, help: string, samples: readonly Sample[]): string {
  const lines = samples.map(([labels, value, suffix = ""]) => {
    const pairs = Object.entries(labels).map(([label, text]) => `${label}=${JSON.stringify(text)}`);
    return `longhaul_${name}${suffix}${pairs.length > 0 ? `{${pairs.join(",")}}` : ""} ${value}\n`;
  });
  return `# HELP longhaul_${name} ${help}\n# TYPE longhaul_${name} ${type}\n${lines.join("")}`;
}
