import { startGemini } from "@longhaul/fakes/gemini";
import { createBucket, createDatabase } from "@longhaul/testing/services";
import { testSandbox } from "@longhaul/testing/suite";
import { describeWithServices } from "@longhaul/testing/suite/services";
import { expect, test } from "vitest";
import { SHOTS, STILL, savedIn } from "./groups.ts";

describeWithServices("a table whose files are in a bucket", () => {
  test("has its page beside them, with relative links, and its pictures are read through the server", async () => {
    const sandbox = await testSandbox();
    await Promise.all([createDatabase(), createBucket(), startGemini({ imageScale: 0.05 })].map(sandbox.use));
    const server = await sandbox.start("mcp-jobs");
    const { job } = await server.ok("run_table", {
      rows: SHOTS,
      key: "shot",
      steps: [STILL],
      waitSeconds: 45,
    });
    expect(job.results_page).toBe(job.results_table.replace(/results\.csv$/, "index.html"));
    expect(job.results_page).toMatch(/^s3:/);

    const read = async (uri) => (await server.client.readResource({ uri })).contents[0];
    const bytesOf = async (uri) => Buffer.from((await read(uri)).blob, "base64");
    const filesOf = ({ rows }) => rows.map(({ cells: [cell] }) => cell.files[0].uri);
    const page = await bytesOf(`longhaul://jobs/${job.id}/files/index.html`);
    expect(filesOf(savedIn(String(page)))).toEqual(SHOTS.map(({ shot }) => `still/${shot}.png`));
    const [picture] = filesOf(JSON.parse((await read(`longhaul://jobs/${job.id}/rows/all/0`)).text));
    expect((await bytesOf(`${picture}/pieces/0`)).toString("latin1", 1, 4)).toBe("PNG");
  });
});
