import { formatUsd, ProviderError } from "@longhaul/contracts";
import { expect, test } from "vitest";
import { ConsentRequired } from "../src/index.ts";
import { openStudio } from "./support/studio.ts";

const SIX = ["a", "b", "c", "d", "e", "f"];
const GROUP = { group: { label: "six" } };

test("above the threshold, a call needs a ceiling that covers its estimate", async () => {
  const { order } = await openStudio();
  await expect(order(SIX, GROUP)).rejects.toMatchObject({
    remedy: expect.stringContaining("maxCostUsd of at least 6"),
  });
  await expect(order(SIX, { ...GROUP, maxCostUsd: 5.99 })).rejects.toThrow("above the limit of $5.99");
  expect(await order(SIX, { ...GROUP, maxCostUsd: 6 })).toMatchObject({ outcome: "admitted" });
  expect(await order(SIX, GROUP)).toMatchObject({ outcome: "repeated" });
});

test("where a person can be asked, consent holds for the quote that they saw and no other", async () => {
  const { start } = await openStudio();
  const question = await start({}, { canAsk: true })
    .order(SIX, { ...GROUP, maxCostUsd: 100 })
    .catch((error) => error);
  expect(question).toBeInstanceOf(ConsentRequired);

  const { order } = start({}, { canAsk: true, consentedTo: question.quoteId });
  await expect(order([...SIX, "g"], GROUP)).rejects.toBeInstanceOf(ConsentRequired);
  expect(await order(SIX, GROUP)).toMatchObject({ outcome: "admitted" });
});

test("a dry run stores nothing, and says what would stand in the way", async () => {
  const { order, desk } = await openStudio({}, { settings: { caps: { totalUsd: 0.5 } } });
  expect(await order(["a"], { dryRun: true })).toMatchObject({
    outcome: "quoted",
    cost: { usd: 1 },
    objection: expect.stringContaining("cap of $0.50"),
  });
  expect(await desk.list({ limit: 1 })).toMatchObject({ total: 0 });
});

test("unpriced work under a cap reserves the caller's ceiling", async () => {
  const { order, desk } = await openStudio(
    { quote: (request) => ({ request, model: "new" }) },
    { settings: { caps: { totalUsd: 1 } } },
  );
  await expect(order(["a"])).rejects.toThrow("unknown price");
  await order(["a", "b"], { ...GROUP, maxCostUsd: 0.8 });
  expect((await desk.spending()).rows).toMatchObject([{ jobs: 2, usd: 0.8 }]);
});

test("an expense counts what it really cost, nothing when refused, and its estimate when in doubt", async () => {
  const { desk, provider } = await openStudio();
  const spend = (pay) => desk.spend({ provider, model: "chat-1", label: "hello", estimateUsd: 1 }, pay);
  const answer = (fault) => () =>
    Promise.reject(new ProviderError(desk.connect(provider.service), fault, "no"));

  await spend(async () => ({ usd: 0.25 }));
  await expect(spend(answer("rejected"))).rejects.toMatchObject({ spent: "no" });
  await expect(spend(answer("unavailable"))).rejects.toMatchObject({ spent: "maybe" });
  expect((await desk.spending()).rows).toMatchObject([{ usd: 1.25 }]);
  expect(await desk.list({ limit: 1 })).toMatchObject({ total: 0 });
});

test("dollars keep the digits that matter", () => {
  expect([0, 10, 0.5, 0.0336, 0.000012, 1234.5].map(formatUsd)).toEqual([
    "$0.00",
    "$10.00",
    "$0.50",
    "$0.0336",
    "$0.000012",
    "$1234.50",
  ]);
});

test.each([
  [{ totalUsd: 0.5, ownerUsd: 9 }, "LONGHAUL_DAILY_BUDGET_USD"],
  [{ totalUsd: 9, ownerUsd: 0.5 }, "LONGHAUL_OWNER_DAILY_BUDGET_USD"],
])("a refusal under %j names the setting that caused it", async (caps, setting) => {
  const { order } = await openStudio({}, { settings: { caps } });
  await expect(order(["a"])).rejects.toMatchObject({ remedy: expect.stringContaining(setting) });
});
