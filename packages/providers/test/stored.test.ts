import { boughtNothing, readStored, withStoredSchemas } from "@longhaul/contracts";
import { expect, test } from "vitest";
import { z } from "zod";
import { allProviders } from "../src/registry/index.ts";
import { connect } from "./adapter-call.ts";

test("a stored value keeps the fields that a newer version added", () => {
  const value = { later: true, id: "1" };
  expect(readStored(z.object({ id: z.string() }), value, "handle")).toBe(value);
});

test.each(allProviders.map(({ name }) => name))(
  "%s does not send a request that it cannot read",
  async (name) => {
    const { adapter, fake, call } = await connect(name);
    const injection = fake.inject("submit", { kind: "overload" });
    const purchase = { id: "job-1", request: { model: 7, tool: 7 }, prepared: undefined };
    const error = await withStoredSchemas(adapter)
      .submit(purchase, call)
      .catch((thrown) => thrown);

    expect(error.message).toMatch(/stored request\.(model|tool) cannot be read/);
    expect(boughtNothing(error)).toBe(true);
    expect(injection.hits).toBe(0);
  },
);

test("a handle that lacks what its adapter needs is named, and not polled", async () => {
  const { adapter, call } = await connect("fal-queue");
  await expect(withStoredSchemas(adapter).poll([{ id: "1" }], call)).rejects.toThrow("handle.path");
});
