// A fake in a process of its own, so that its work holds up neither the servers nor the clock that times them.
import { once } from "node:events";
import { type Charge, type Fake, type RouteName, sha256 } from "@longhaul/fakes";
import { startAceData } from "@longhaul/fakes/acedata";
import { startGemini } from "@longhaul/fakes/gemini";
import { startMinimax } from "@longhaul/fakes/minimax";

const STARTERS = { acedata: startAceData, gemini: startGemini, minimax: startMinimax };

export type Starters = typeof STARTERS;

export interface Purchase {
  prompt: string;
  /** More than one for a batch. */
  requests: number;
  hashes: string[];
}

/** What the benchmark can ask of a fake. */
export interface Questions {
  count(route: RouteName): number;
  purchases(): Purchase[];
  /** The bodies of the latest requests to a route. */
  bodies(route: RouteName): unknown[];
  lastDownload(): { url: string; askedAt: number };
  /** When each paid request came, in milliseconds, by the `#tag` in its body. */
  arrivals(): Map<string, number>;
}

function questionsFor(fake: Fake): Questions {
  let askedAt = Number.NaN;
  const arrivals = new Map<string, number>();
  fake.decideFaults(({ route, body }) => {
    const tag = route === "submit" && /#(\w+)/.exec(JSON.stringify(body ?? ""))?.[1];
    if (tag) arrivals.set(tag, performance.now());
    if (route === "download") askedAt = Date.now();
    return undefined;
  });
  const requestsTo = (wanted: RouteName): Fake["requests"] =>
    fake.requests.filter(({ route }) => route === wanted);
  return {
    count: (route) => fake.count(route),
    arrivals: () => arrivals,
    purchases: () =>
      fake.charges.map(({ prompt, results, rows = 1 }: Charge & { rows?: number }) => ({
        prompt,
        requests: rows,
        hashes: results.map(sha256),
      })),
    bodies: (route) => requestsTo(route).map(({ body }) => body),
    lastDownload: () => {
      const { origin, path, query } = requestsTo("download").at(-1) ?? {};
      return { url: `${origin}${path}?${query}`, askedAt };
    },
  };
}

const [[name, options]] = (await once(process, "message")) as [[keyof Starters, object]];
const fake = await STARTERS[name](options);
const questions = questionsFor(fake);
process.on("message", ([question, route]: [keyof Questions, RouteName]) =>
  process.send?.(questions[question](route)),
);
process.once("disconnect", () => void fake.close());
process.send?.(fake.env);
