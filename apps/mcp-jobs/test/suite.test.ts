import { startSats4Ai } from "@longhaul/fakes/sats4ai";
import { describeServer } from "@longhaul/testing/suite";
import { APP, VIDEO } from "./harness.ts";

describeServer({
  name: APP,
  startFake: (sandbox) => sandbox.use(startSats4Ai({ autoPay: true })),
  purchase: () => ({ tool: "generate_video", args: VIDEO }),
  wait: (requestId) => ({ tool: "await_result", args: { requestId } }),
});
