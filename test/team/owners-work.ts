import { sampleImage } from "@longhaul/fakes";
import { startFal } from "@longhaul/fakes/fal";
import { startGemini } from "@longhaul/fakes/gemini";
import { startMinimax } from "@longhaul/fakes/minimax";
import { startSats4Ai } from "@longhaul/fakes/sats4ai";
import { startVideosGateway } from "@longhaul/fakes/videos-gateway";
import { TOKEN, upload } from "./support.ts";

/** In all that Ada writes, and so in whatever is made from it. */
export const SECRET = "zebracorn";

const uploaded = async (ada, name, body) => (await (await upload(ada, TOKEN.ada, name, body)).json()).file;
const sheet = (ada) => uploaded(ada, "rows.csv", `prompt\n${SECRET} one\n${SECRET} two\n`);

function videoServer(prefix, start) {
  return {
    fakes: () => [start({ renderMs: Infinity })],
    async work(ada, [fake]) {
      const buy = async (prompt) => (await ada.ok(`${prefix}_generate_video`, { prompt })).job;
      const { id } = await buy(`${SECRET} one`);
      fake.tasks.finish();
      const { job: done } = await ada.ok(`${prefix}_get_task`, { task_id: id, wait_seconds: 45 });
      const running = await buy(`${SECRET} two`);
      const picture = await uploaded(ada, "kite.png", sampleImage(SECRET, { width: 1280, height: 720 }));
      return {
        done,
        references: [done.id, running.id, running.provider_id, done.files[0], picture, await sheet(ada)],
        wait: { name: `${prefix}_get_task`, arguments: { task_id: running.id, wait_seconds: 45 } },
      };
    },
  };
}

/**
 * For each server, work of every kind that it keeps for an owner. `references` are all the ways to name it, `done` is
 * a job with files, and `wait` a call that becomes a task.
 */
export const WORK = {
  "mcp-hailuo": videoServer("hailuo", startMinimax),
  "mcp-sora": videoServer("sora", startVideosGateway),

  "mcp-imagen-batch": {
    fakes: () => [startGemini({ imageScale: 0.1 })],
    async work(ada) {
      const { id } = (await ada.ok("start_image_batch", { prompt: SECRET, count: 2 })).job;
      const { job: done, items } = await ada.ok("get_batch_status", { session_id: id, wait_seconds: 45 });
      const picture = done.files.find((path) => path.endsWith(".png")) ?? items[0].files[0];
      return { done, references: [done.id, picture, await sheet(ada)] };
    },
  },

  "mcp-gemini-batch": {
    fakes: () => [startGemini({ imageScale: 0.1 })],
    async work(ada, [fake]) {
      const inputFile = await sheet(ada);
      const { job: done } = await ada.ok("batch_process", { inputFile, waitSeconds: 45 });
      fake.options.batchMs = Infinity;
      const { job: running } = await ada.ok("batch_process", { inputFile, take: 2 });
      const filePath = await uploaded(
        ada,
        "requests.jsonl",
        `{"contents":[{"parts":[{"text":"${SECRET}"}]}]}\n`,
      );
      const { fileUri } = await ada.ok("upload_file", { filePath, displayName: SECRET });
      const { conversationId } = await ada.ok("chat", { message: SECRET });
      const batchAtGemini = fake.charges[1].id;
      return {
        done,
        references: [done.id, running.id, batchAtGemini, done.files[0], inputFile, fileUri, conversationId],
        wait: { name: "batch_get_status", arguments: { batchName: running.id, autoPoll: true } },
      };
    },
  },

  "mcp-jobs": {
    fakes: () => [startSats4Ai({ autoPay: true, renderMs: Infinity }), startFal()],
    async work(ada) {
      const run = { model: "demo/sketch/fast", input: { prompt: `${SECRET} one` }, waitSeconds: 45 };
      const { job: done } = await ada.ok("submit_job", run);
      const video = await ada.ok("generate_video", { prompt: `${SECRET} two`, duration: 5 });
      const prepaid = await ada.ok("create_payment", { toolName: "generate_video", duration: 5 });
      const { id } = video.job;
      const { job: running } = await ada.ok("await_result", { requestId: id, waitSeconds: 2 });
      return {
        done,
        references: [
          done.id,
          done.provider_id,
          id,
          running.provider_id,
          done.files[0],
          video.paymentId,
          prepaid.paymentId,
        ],
        wait: { name: "check_jobs", arguments: { ids: [id], waitSeconds: 45 } },
      };
    },
  },
};
