import { startMinimax } from "@longhaul/fakes/minimax";
import { formatCost, plural } from "@longhaul/formatters";
import { type Act, alarm, callTool, conclude, heading, jobOf, say, untilEnded } from "./stage.ts";

const SECONDS_BETWEEN_VIDEOS = 1.2;

export const videos: Act = async (sandbox, { prompts, image }) => {
  heading("mcp-hailuo: videos that outlive a crash");
  const fake = await sandbox.use(startMinimax({ renderMs: Infinity }));
  const request = { prompts, first_image_url: image };

  const first = await sandbox.start("mcp-hailuo");
  const submitted = jobOf(await callTool(first, "hailuo_generate_videos", request));
  say(
    `${plural(prompts.length, "video")} submitted as ${submitted.id}, ${formatCost(submitted.cost ?? { basis: "unknown" })}.`,
  );

  if (image) say(`Each starts on ${image}.`);

  await first.kill();
  alarm("✗ The server is killed with SIGKILL while they render, and started again.");
  const second = await sandbox.start("mcp-hailuo");
  const repeat = await callTool(second, "hailuo_generate_videos", request);
  say(
    `The agent sends its request again, and gets ${jobOf(repeat).id}${repeat.repeated ? ", marked as a repeat" : ""}.`,
  );

  // One after another, so that there is progress to see, and all within a few seconds.
  const perTurn = Math.ceil(prompts.length / 3);
  const rendering = setInterval(() => {
    for (const { id } of fake.tasks
      .all()
      .filter(({ ended }) => !ended)
      .slice(0, perTurn))
      fake.tasks.finish(id);
  }, SECONDS_BETWEEN_VIDEOS * 1_000);
  const { files, counts } = await untilEnded(second, "hailuo_get_task", {
    task_id: submitted.id,
    wait_seconds: 45,
  }).finally(() => clearInterval(rendering));
  say(files.join("\n"));
  conclude(`✓ ${plural(counts?.succeeded ?? 0, "video")} saved, ${plural(fake.charges.length, "charge")}.`);
  await second.leave();
};
