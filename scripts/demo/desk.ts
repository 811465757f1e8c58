import { startSats4Ai } from "@longhaul/fakes/sats4ai";
import { plural } from "@longhaul/formatters";
import { type Act, callTool, conclude, heading, jobOf, say, untilEnded } from "./stage.ts";

export const desk: Act = async (sandbox, { prompts: [prompt] }) => {
  heading("mcp-jobs: a job paid by Lightning, and one desk for everything");
  const fake = await sandbox.use(startSats4Ai({ renderMs: 500 }));
  const server = await sandbox.start("mcp-jobs");

  const { id, cost } = jobOf(await callTool(server, "generate_3d_model", { prompt }), "awaiting_payment");
  say(
    `An invoice for ${cost?.sats} sats comes back. A simulated wallet pays it, and the job starts by itself.`,
  );
  for (const { invoice } of fake.payments) fake.pay(invoice);
  say((await untilEnded(server, "await_result", { requestId: id })).files.join("\n"));
  conclude(`✓ 3D model saved, ${plural(fake.charges.length, "charge")}.`);
  await server.leave();

  heading("$ mcp-jobs list");
  say((await sandbox.run("mcp-jobs", ["list"])).stdout.trimEnd());
};
