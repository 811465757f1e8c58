import { createRequire } from "node:module";
import { KILLABLE } from "@longhaul/testing/suite";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { APP, type Sats, VIDEO, withSats4Ai } from "./harness.ts";

const jsQR = createRequire(import.meta.url)("jsqr");

function scan(width: number, height: number, brightness: (x: number, y: number) => number) {
  const pixels = new Uint8ClampedArray(width * height * 4).map((_, at) =>
    brightness((at >> 2) % width, Math.floor((at >> 2) / width)),
  );
  return jsQR(pixels, width, height, { inversionAttempts: "dontInvert" })?.data;
}

test("gives the invoice as text, and as QR codes that scan, in a reply and in a terminal", async () => {
  const { sandbox, fake, server } = await withSats4Ai({ invoiceField: "lightningInvoice" });
  const { data, text, raw } = await server.call<Sats>("generate_video", VIDEO);
  expect(data.invoice).toBe(fake.payments[0]?.invoice);
  expect(text).toContain(data.invoice);
  const link = `lightning:${data.invoice}`.toUpperCase();

  const png = decode(Buffer.from(raw.content.find((block) => block.type === "image")?.data ?? "", "base64"));
  expect(scan(png.width, png.height, (x, y) => png.data[y * png.width + x] ?? 0)).toBe(link);

  const rows = (await sandbox.run(APP, ["invoice"])).stdout.split("\n").filter((row) => /^[█▀]/.test(row));
  const isLit = (x: number, y: number) => (y % 2 ? "█▄" : "█▀").includes(rows[y >> 1]?.[x] ?? " ");
  expect(scan((rows[0]?.length ?? 0) * 4, rows.length * 8, (x, y) => (isLit(x >> 2, y >> 2) ? 255 : 0))).toBe(
    link,
  );
});

test("makes one invoice, and starts a job that was paid for while nothing ran", async () => {
  const { sandbox, fake, server } = await withSats4Ai({ invoiceLifetimeMs: 3_600_000 }, KILLABLE);
  const { requestId, invoice } = await server.ok<Sats>("generate_video", VIDEO);
  expect(await server.ok("generate_video", { ...VIDEO, resolution: "768p" })).toMatchObject({
    requestId,
    invoice,
    repeated: true,
  });
  await sandbox.crash();
  fake.pay(invoice);

  expect(await (await sandbox.start(APP)).ok("await_result", { requestId })).toMatchObject({
    status: "completed",
  });
  expect(fake.payments).toHaveLength(1);
});

test("shows the invoice's own amount, and refuses one that has none", async () => {
  const { fake, server } = await withSats4Ai({ invoiceSats: 90_000 });
  const warning = expect.stringContaining("stated 1250 sats");
  expect(await server.ok("generate_video", VIDEO)).toMatchObject({
    amountSats: 90_000,
    job: { cost: { sats: 90_000 } },
    warning,
  });

  fake.options.invoiceSats = "none";
  const refusal = await server.fails("generate_video", { ...VIDEO, duration: 6 });
  expect(refusal).toMatch(/without an amount.*Nothing was billed/);
  expect(refusal).not.toContain("lnbc");
});

test.each(["old", "new"] as const)(
  "lets an invoice of the %s generation expire, and makes a new one on request",
  async (generation) => {
    const { fake, server } = await withSats4Ai({ generation, invoiceLifetimeMs: 1_000 });
    const { requestId } = await server.ok<Sats>("generate_video", VIDEO);
    expect(await server.ok("await_result", { requestId })).toMatchObject({
      status: "failed",
      job: { state: "expired" },
    });
    expect(await server.ok("get_spending")).toMatchObject({ sats: 0 });

    fake.options.invoiceLifetimeMs = 600_000;
    expect(await server.ok("generate_video", VIDEO)).toMatchObject({
      invoice: expect.not.stringContaining(fake.payments[0]?.invoice ?? ""),
    });
  },
);

test("does not call an invoice expired while its payment cannot be checked", async () => {
  const { fake, server } = await withSats4Ai({ invoiceLifetimeMs: 1_000, autoPay: true });
  const outage = fake.inject("payment-status", { kind: "reply", status: 503 }, { times: Infinity });
  const { requestId } = await server.ok<Sats>("generate_video", VIDEO);
  await expect
    .poll(() => outage.hits > 3 && Date.now() > (fake.payments[0]?.expiresAt ?? Infinity))
    .toBe(true);
  outage.clear();
  expect(await server.ok("await_result", { requestId })).toMatchObject({ status: "completed" });
});

test.each(["old", "new"] as const)(
  "keeps the original's flow of paying first, in the %s generation",
  async (generation) => {
    const { fake, server } = await withSats4Ai({ generation });
    const { paymentId } = await server.ok<Sats>("create_payment", {
      toolName: "generate_video",
      duration: 5,
    });
    expect(await server.ok("check_payment_status", { paymentId })).toMatchObject({
      status: "pending",
      paid: false,
    });
    expect(await server.fails("generate_video", { ...VIDEO, paymentId })).toMatch(
      /has not been paid.*Nothing was billed/,
    );

    fake.pay(paymentId);
    expect(await server.ok("check_payment_status", { paymentId })).toMatchObject({
      status: "paid",
      paid: true,
    });
    expect(await server.fails("generate_video", { ...VIDEO, duration: 9, paymentId })).toMatch(
      /is for duration 5.*It has been paid for/,
    );
    const { requestId, jobType } = await server.ok<Sats>("generate_video", {
      ...VIDEO,
      paymentId,
      extra: { seed: 7 },
    });
    expect(await server.ok("await_result", { requestId, jobType })).toMatchObject({
      status: "completed",
    });
    expect(fake.requests.findLast(({ route }) => route === "submit")?.body).toMatchObject({
      params: { arguments: { seed: 7 } },
    });
    expect(await server.ok("get_spending")).toMatchObject({ sats: 1_250 });
    expect(fake.payments).toHaveLength(1);
    expect(fake.charges).toHaveLength(1);
  },
);

test("passes on the service's models, prices and refund requests", async () => {
  const { fake, server } = await withSats4Ai({ autoPay: true });
  expect(await server.ok("list_models", { category: "generate_video" })).toMatchObject({
    models: [{ id: 1, price: 250 }],
  });
  expect(await server.ok("get_model_pricing", { modelId: "1" })).toMatchObject({
    price: 250,
    unit: "second",
  });
  expect(await server.fails("get_model_pricing", { modelId: 99 })).toContain("No model has the id 99");

  const { paymentId } = await server.ok<Sats>("create_payment", { toolName: "generate_3d_model" });
  expect(await server.ok("request_refund", { paymentId, invoice: "me@wallet.example" })).toMatchObject({
    message: expect.stringContaining("48 hours"),
  });
  expect(await server.fails("generate_3d_model", { prompt: "A mug", paymentId })).toContain("being refunded");
  expect(fake.count("submit")).toBe(0);
});

test("says what became of the payment when a job is cancelled", async () => {
  const { fake, server } = await withSats4Ai({ renderMs: Infinity });
  const unpaid = await server.ok<Sats>("generate_video", VIDEO);
  expect(await server.ok("cancel_job", { id: unpaid.requestId })).toMatchObject({
    job: { state: "cancelled" },
    notices: [expect.stringContaining(unpaid.paymentId)],
  });

  const { requestId, invoice } = await server.ok<Sats>("generate_video", VIDEO);
  fake.pay(invoice);
  await expect.poll(() => fake.charges).toHaveLength(1);
  expect(await server.ok("cancel_job", { id: requestId })).toMatchObject({
    job: { state: "running" },
    notices: [expect.stringContaining("cannot stop")],
  });
  fake.tasks.finish();
  expect(await server.ok("await_result", { requestId })).toMatchObject({ status: "completed" });
});
