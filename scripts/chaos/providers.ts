import { readFileSync } from "node:fs";
import type { Charge, Content, Fake, Fault, LoggedRequest, TaskStore } from "@longhaul/fakes";
import { startAceData } from "@longhaul/fakes/acedata";
import { startFal } from "@longhaul/fakes/fal";
import { startGemini } from "@longhaul/fakes/gemini";
import { startMinimax } from "@longhaul/fakes/minimax";
import { startOpenAiImages } from "@longhaul/fakes/openai-images";
import { startOpenRouter } from "@longhaul/fakes/openrouter";
import { startReplicate } from "@longhaul/fakes/replicate";
import { startSats4Ai } from "@longhaul/fakes/sats4ai";
import { startVideosGateway } from "@longhaul/fakes/videos-gateway";
import { DAY_MS } from "@longhaul/job-engine";
import type { Sandbox } from "@longhaul/testing";
import type { Random } from "random-js";
import type { Tally } from "./plan.ts";

const RENDER_MS = 1_000;
const IMAGE_SCALE = 0.05;
/** Of the requests that pay or download, and of all others. */
const FAULT_SHARE = { costly: 0.12, other: 0.05 };

export interface Purchase extends Charge {
  /** The provider failed or cancelled the work, so it may be bought again. */
  undone: boolean;
}

export interface Providers {
  fakes: (Fake & { tasks?: Pick<TaskStore, "all" | "get" | "fail"> })[];
  purchases(): Purchase[];
  /** Pays an invoice as a person's wallet would, once. */
  pay(invoice: string): void;
}

export async function startProviders(sandbox: Sandbox): Promise<Providers> {
  const options = { renderMs: RENDER_MS };
  const gemini = await sandbox.use(startGemini({ imageScale: IMAGE_SCALE, batchMs: RENDER_MS }));
  const sats4ai = await sandbox.use(startSats4Ai({ ...options, invoiceLifetimeMs: DAY_MS }));
  const fakes: Providers["fakes"] = [
    gemini,
    sats4ai,
    await sandbox.use(startOpenAiImages({ imageScale: IMAGE_SCALE })),
    await sandbox.use(startMinimax(options)),
    await sandbox.use(startAceData(options)),
    await sandbox.use(startVideosGateway(options)),
    await sandbox.use(startOpenRouter(options)),
    await sandbox.use(startFal(options)),
    await sandbox.use(startReplicate(options)),
  ];
  const resultsOf = ({ id, results }: Charge): readonly Content[] => {
    const path = gemini.batches.find(({ name }) => name === id)?.spec.resultsPath;
    return path ? [{ type: "application/jsonl", bytes: () => readFileSync(path) }] : results;
  };
  return {
    fakes,
    purchases: () =>
      fakes.flatMap(({ charges, tasks }) =>
        charges.map((charge) => ({
          ...charge,
          results: resultsOf(charge),
          undone: ["failed", "cancelled"].includes(tasks?.get(charge.id)?.state ?? ""),
        })),
      ),
    pay: (invoice) => {
      if (sats4ai.payments.some((payment) => payment.invoice === invoice && !payment.paid))
        sats4ai.pay(invoice);
    },
  };
}

/** Until their faults are cleared, every fake spoils a share of its requests. */
export function disturb({ fakes }: Providers, random: Random, tally: Tally): void {
  for (const fake of fakes) {
    fake.decideFaults((request) => {
      const costly = request.route === "submit" || request.route === "download";
      if (!random.bool(costly ? FAULT_SHARE.costly : FAULT_SHARE.other)) return undefined;
      const [name, fault] = random.pick(faultsFor(request, random));
      tally.add(name);
      return fault;
    });
  }
}

function faultsFor({ route, headers }: LoggedRequest, random: Random): [string, Fault][] {
  const credentials = headers.authorization ?? headers["x-goog-api-key"];
  const faults: Record<string, Fault> = {
    "reset before acceptance": { kind: "reset" },
    "reset after acceptance": { kind: "drop" },
    "429": { kind: "throttle" },
    "5xx before acceptance": { kind: "reply", status: random.pick([500, 502, 503, 504]) },
    "5xx after acceptance": { kind: "error" },
    "slow reply": { kind: "delay", ms: random.integer(500, 15_000), before: random.bool() },
    stall: { kind: "stall", before: random.bool() },
    "half-open socket": { kind: "truncate", stall: true },
    "truncated body": { kind: "truncate" },
    "401 that quotes the key": {
      kind: "reply",
      status: 401,
      body: { error: { message: `Not valid: ${credentials}` }, detail: `Not valid: ${credentials}` },
    },
    "garbage body": { kind: "garbage" },
    // A download has no right size, so whole and well-formed filler could not be told from the file.
    ...(route !== "download" && { "oversized body": { kind: "oversized", bytes: 20 * 2 ** 20 } }),
  };
  return Object.entries(faults);
}
