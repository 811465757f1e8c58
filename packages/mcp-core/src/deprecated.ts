const BOUNDS_SECONDS = [0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, Infinity];

export interface LatencySeries {
  labels: { service: string; method: string; status: string };
  /** How many took at most so long. */
  buckets: { seconds: number; count: number }[];
  seconds: number;
  count: number;
}

/**
 * How long providers took to answer this process, as histograms.
 * @deprecated Use `Runtime.onUpstreamResponse`.
 */
export class UpstreamLatency {
  readonly #series = new Map<string, LatencySeries>();

  observe(service: string, response: { method: string; status: number | undefined; ms: number }): void {
    const labels = { service, method: response.method, status: String(response.status ?? "none") };
    const key = Object.values(labels).join(" ");
    const series = this.#series.get(key) ?? {
      labels,
      buckets: BOUNDS_SECONDS.map((seconds) => ({ seconds, count: 0 })),
      seconds: 0,
      count: 0,
    };
    this.#series.set(key, series);
    const seconds = response.ms / 1_000;
    series.seconds += seconds;
    series.count += 1;
    for (const bucket of series.buckets) if (seconds <= bucket.seconds) bucket.count += 1;
  }

  all(): LatencySeries[] {
    return [...this.#series.values()];
  }
}
