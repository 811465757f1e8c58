import { startMinimax } from "@longhaul/fakes/minimax";
import { describeServer } from "@longhaul/testing/suite";

describeServer({
  name: "mcp-hailuo",
  startFake: (sandbox) => sandbox.use(startMinimax()),
  purchase: () => ({ tool: "hailuo_generate_video", args: { prompt: "a kite" } }),
  wait: (id) => ({ tool: "hailuo_get_task", args: { task_id: id, wait_seconds: 45 } }),
});
