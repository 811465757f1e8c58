import { DAY_MS, JOB_STATES } from "@longhaul/contracts";
import { Gauge, Histogram, Registry } from "prom-client";
import type { Runtime } from "../server-definition.ts";

const LATENCY_BUCKETS_SECONDS = [0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120];

export interface Metrics {
  contentType: string;
  /** Reads the ledger, and gives every metric in Prometheus's text format. */
  scrape(): Promise<string>;
}

/** Starts recording how long providers take to answer. No label names an owner or a job. */
export function createMetrics({ engine: { ledger }, onUpstreamResponse }: Runtime): Metrics {
  const latency = new Histogram({
    name: "longhaul_upstream_request_duration_seconds",
    help: "Time until a provider's status line, in this process.",
    labelNames: ["service", "method", "status"],
    buckets: LATENCY_BUCKETS_SECONDS,
    registers: [],
  });
  onUpstreamResponse((service, { method, status = "none", ms }) =>
    latency.observe({ service, method, status }, ms / 1_000),
  );

  return {
    contentType: Registry.PROMETHEUS_CONTENT_TYPE,
    scrape: async () => {
      const registry = await ledgerGauges(ledger);
      registry.registerMetric(latency);
      return registry.metrics();
    },
  };
}

/** A new registry for each scrape, so that a provider with no spending left in the window has no series. */
async function ledgerGauges(ledger: Runtime["engine"]["ledger"]): Promise<Registry> {
  const [{ states, oldestDueMs }, spending] = await Promise.all([ledger.overview(), ledger.spending(DAY_MS)]);
  const registry = new Registry();
  const gauge = (name: string, help: string, labelNames: string[] = []): Gauge =>
    new Gauge({ name: `longhaul_${name}`, help, labelNames, registers: [registry] });

  const jobs = gauge("jobs", "Paid requests in the ledger, by state.", ["state"]);
  for (const state of JOB_STATES) jobs.set({ state }, states.find((row) => row.state === state)?.jobs ?? 0);
  gauge("oldest_due_job_age_seconds", "How long the step that is most overdue has waited.").set(
    oldestDueMs / 1_000,
  );

  const byProvider = ["server", "provider"];
  const usd = gauge("spending_usd", "Dollars spent in the last 24 hours, or reserved.", byProvider);
  const sats = gauge("spending_sats", "Sats paid in the last 24 hours.", byProvider);
  const unpriced = gauge("unpriced_jobs", "Jobs of the last 24 hours whose price is unknown.", byProvider);
  for (const row of spending) {
    const labels = { server: row.server, provider: row.provider };
    usd.set(labels, row.usd);
    sats.set(labels, row.sats);
    unpriced.set(labels, row.unpriced);
  }
  return registry;
}
