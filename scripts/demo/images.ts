import { startGemini } from "@longhaul/fakes/gemini";
import { type JobResult, plural } from "@longhaul/formatters";
import { type Act, callTool, conclude, heading, jobOf, say, untilEnded } from "./stage.ts";

export const images: Act = async (sandbox, { prompts, image }) => {
  heading("mcp-imagen-batch: the first picture at once, and the rest behind it");
  const fake = await sandbox.use(startGemini({ renderMs: 600, imageScale: 0.5 }));
  const server = await sandbox.start("mcp-imagen-batch");

  const started = await callTool<JobResult & { first_image_path: string; pending_count: number }>(
    server,
    "start_image_batch",
    {
      prompts,
      reference_images: image && [image],
    },
  );
  if (image) say(`Each has ${image} as its reference.`);
  say(`${started.first_image_path}, with ${started.pending_count} more on the way`);
  const { files, counts } = await untilEnded(server, "get_batch_status", {
    session_id: jobOf(started).id,
    wait_seconds: 45,
  });
  say(
    files
      .filter((path) => path.endsWith(".html"))
      .map((path) => `${path} shows them all`)
      .join("\n"),
  );
  conclude(`✓ ${plural(counts?.succeeded ?? 0, "image")} saved, ${plural(fake.charges.length, "charge")}.`);
  await server.leave();
};
