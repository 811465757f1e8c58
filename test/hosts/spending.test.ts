import { join } from "node:path";
import { expect } from "vitest";
import { flow } from "./machine.ts";

/** It costs $0.40. */
const KITE = { prompt: "a kite", duration: 5, resolution: "768P", wait_seconds: 45 };

flow(
  "a cap and a data folder that are exported in the shell hold",
  async ({ sandbox, minimax, open }) => {
    const XDG_DATA_HOME = join(sandbox.root, "data");
    const chat = await open({ LONGHAUL_DAILY_BUDGET_USD: "0.50", XDG_DATA_HOME });

    expect(await chat.call("hailuo_generate_video", KITE)).toContain("succeeded");
    expect(await chat.call("hailuo_generate_video", { ...KITE, take: 2 })).toMatch(/cap.*\$0\.50/);
    await chat.end();

    expect(minimax.charges).toHaveLength(1);
    const { stdout } = await sandbox.run("mcp-jobs", ["list", "--json"], { XDG_DATA_HOME });
    expect(JSON.parse(stdout).items).toMatchObject([{ state: "succeeded" }]);
  },
  { LONGHAUL_HOME: undefined },
);

flow(
  "above the threshold, the model is told the price and what lets it buy",
  async ({ host, minimax, open }) => {
    const chat = await open({ LONGHAUL_CONFIRM_USD: "0.10" });
    const refusal = await chat.call("hailuo_generate_video", KITE);
    expect(refusal).toContain("$0.40");
    expect(minimax.charges).toEqual([]);

    const withCeiling = await chat.call("hailuo_generate_video", { ...KITE, max_cost_usd: 0.4 });
    await chat.end();
    if (host.client === "gemini-cli") {
      // It cannot put a question to its user, so the model has to.
      expect(refusal).toContain("max_cost_usd of at least 0.4");
      expect(withCeiling).toContain("succeeded");
    } else {
      // With nobody at them these close the question, and the model cannot agree in the user's place.
      for (const reply of [refusal, withCeiling])
        expect(reply).toMatch(/with no answer.*LONGHAUL_CONFIRM_USD to at least 0\.4/);
      expect(minimax.charges).toEqual([]);

      const unattended = await open({ LONGHAUL_CONFIRM_USD: "0.4" });
      expect(await unattended.call("hailuo_generate_video", KITE)).toContain("succeeded");
      await unattended.end();
    }
    expect(minimax.charges).toHaveLength(1);
  },
);
