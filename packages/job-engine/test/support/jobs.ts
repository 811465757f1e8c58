import { newJob } from "../../src/job/new-job.ts";

export const ROUTE = {
  provider: "studio",
  baseUrl: "http://127.0.0.1:1",
  keyId: "key-1",
  variables: ["STUDIO_KEY"],
};

export function purchase(fields = {}) {
  return newJob({
    kind: "purchase",
    owner: "",
    server: "mcp-test",
    label: "a kite",
    model: "clip-1",
    route: ROUTE,
    state: "queued",
    cost: { usd: 1, basis: "estimate" },
    destinations: [{ folder: "/results" }],
    ...fields,
  });
}

export function group(size, fields = {}) {
  const job = purchase({
    kind: "group",
    state: "running",
    units: size,
    cost: { basis: "unknown" },
    ...fields,
  });
  const members = Array.from({ length: size }, (_, position) =>
    purchase({ groupId: job.id, position, held: position > 0 || undefined }),
  );
  return { job, members };
}
