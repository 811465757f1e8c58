import { startGemini } from "@longhaul/fakes/gemini";
import { describeServer } from "@longhaul/testing/suite";

describeServer({
  name: "mcp-gemini-batch",
  startFake: (sandbox) => sandbox.use(startGemini()),
  purchase: async (sandbox) => ({
    tool: "batch_process",
    args: {
      inputFile: await sandbox.write("reviews.csv", "id,review\n1,Good\n2,Bad\n"),
      prompt: "Rate this: {{review}}",
    },
  }),
  wait: (batchName) => ({ tool: "batch_get_status", args: { batchName, autoPoll: true } }),
});
