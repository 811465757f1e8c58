import { startGemini } from "@longhaul/fakes/gemini";
import { describeServer } from "@longhaul/testing/suite";
import { APP } from "./setup.ts";

describeServer({
  name: APP,
  startFake: (sandbox) => sandbox.use(startGemini({ imageScale: 0.1 })),
  purchase: () => ({ tool: "start_image_batch", args: { prompt: "a red kite", count: 1 } }),
  wait: (id) => ({ tool: "get_batch_status", args: { session_id: id, wait_seconds: 45 } }),
});
