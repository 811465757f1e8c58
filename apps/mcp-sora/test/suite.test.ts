import { startVideosGateway } from "@longhaul/fakes/videos-gateway";
import { describeServer } from "@longhaul/testing/suite";

describeServer({
  name: "mcp-sora",
  startFake: (sandbox) => sandbox.use(startVideosGateway()),
  purchase: () => ({ tool: "sora_generate_video", args: { prompt: "a kite" } }),
  wait: (id) => ({ tool: "sora_get_task", args: { task_id: id, wait_seconds: 45 } }),
});
