import { decode } from "light-bolt11-decoder";
import { expect, test } from "vitest";
import { connect, VIDEO } from "./sats4ai-client.ts";

const ORDER = { toolName: "generate_video", duration: 5 };

const fieldsOf = (invoice: string) =>
  Object.fromEntries(decode(invoice).sections.map((part) => [part.name, "value" in part && part.value]));

test("an invoice decodes to the price of the settings, and lasts ten minutes", async () => {
  const { call } = await connect();
  const { invoice, amountSats } = await call("create_payment", { ...ORDER, resolution: "2K" });
  const fields = fieldsOf(invoice);
  expect(amountSats).toBe(2000);
  expect(fields).toMatchObject({ amount: "2000000", expiry: 600, description: "Demo generate_video" });
  expect(fields.payment_hash).toMatch(/^[0-9a-f]{64}$/);
  expect(Math.abs(Number(fields.timestamp) - Date.now() / 1000)).toBeLessThan(60);
});

test.each([
  ["none", undefined],
  [9999, "9999000"],
] as const)("with invoiceSats %s the invoice differs from the stated amount", async (invoiceSats, amount) => {
  const { call } = await connect({ invoiceSats, invoiceField: "lightningInvoice" });
  const reply = await call("create_payment", ORDER);
  expect(reply.amountSats).toBe(1250);
  expect(fieldsOf(reply.lightningInvoice).amount).toBe(amount);
});

test("the old generation reports pending, paid and expired", async () => {
  const { fake, call } = await connect({ generation: "old" });
  const { paymentId, invoice, ...rest } = await call("create_payment", ORDER);
  expect(rest).toEqual({ amount: 1250, expiresAt: expect.any(String) });
  expect(await call("check_payment_status", { paymentId })).toEqual({ status: "pending", paymentId });
  fake.pay(`lightning:${invoice.toUpperCase()}`);
  expect(await call("check_payment_status", { paymentId })).toEqual({ status: "paid", paymentId });
  expect(() => fake.pay(paymentId)).toThrow("already paid");

  fake.options.invoiceLifetimeMs = 0;
  const late = await call("create_payment", ORDER);
  expect(await call("check_payment_status", late)).toMatchObject({ status: "expired" });
  expect(() => fake.pay(late.invoice)).toThrow("expired");
});

test("a payment buys one call, of its own tool and settings", async () => {
  const { fake, call } = await connect();
  const { paymentId } = await call("create_payment", ORDER);
  const code = async (args: object, tool = "generate_video") =>
    (await call(tool, { ...VIDEO, paymentId, ...args })).error_code;
  expect(await code({ paymentId: "other" })).toBe("PAYMENT_NOT_FOUND");
  expect(await code({})).toBe("PAYMENT_PENDING");
  fake.pay(paymentId);
  expect(await code({}, "generate_3d_model")).toBe("INVALID_INPUT");
  expect(await code({ duration: 10 })).toBe("INVALID_INPUT");
  expect(await code({ resolution: "2K" })).toBe("INVALID_INPUT");
  expect(await code({ prompt: "" })).toBe("INVALID_INPUT");
  expect(await call("check_payment_status", { paymentId })).toMatchObject({ paid: true, readyToUse: true });
  expect(await code({})).toBeUndefined();
  expect(await code({})).toBe("PAYMENT_ALREADY_USED");
  expect(await call("check_payment_status", { paymentId })).toMatchObject({
    serviceUsed: true,
    readyToUse: false,
  });
  expect(fake.charges).toHaveLength(1);
});

test("paying for 2K without asking for it gives 768p", async () => {
  const { fake, call, paid } = await connect();
  const paymentId = await paid("generate_video", { duration: 5, resolution: "2K" });
  const { requestId } = await call("generate_video", { ...VIDEO, paymentId });
  expect(fake.tasks.get(requestId)?.order.args.resolution).toBe("768p");
});

test("no invoice is made without the settings that set the price", async () => {
  const { fake, call } = await connect();
  expect(await call("create_payment", { toolName: "ai_call" })).toMatchObject({
    error_code: "L402_INVALID_PARAMS",
  });
  expect(fake.payments).toEqual([]);
});

test("autoPay settles an invoice, and asking for a refund makes it unusable", async () => {
  const { call } = await connect({ autoPay: true });
  const { paymentId } = await call("create_payment", ORDER);
  expect(await call("request_refund", { paymentId, invoice: "me@wallet.invalid" })).toMatchObject({
    success: true,
  });
  expect(await call("check_payment_status", { paymentId })).toMatchObject({ paid: true, readyToUse: false });
  expect(await call("generate_video", { ...VIDEO, paymentId })).toHaveProperty("error_code");
});

test("a refused submit keeps its payment unless it is refunded", async () => {
  const { fake, call, paid } = await connect();
  const args = { ...VIDEO, paymentId: await paid("generate_video") };
  fake.failNextSubmit({ code: "RATE_LIMITED" });
  fake.failNextSubmit({ code: "CONTENT_FILTERED", refund: true });
  expect(await call("generate_video", args)).toMatchObject({ retry_after_seconds: 10 });
  expect(await call("generate_video", args)).toMatchObject({ refund: { refund_amount: 1250 } });
  expect(await call("generate_video", args)).toMatchObject({ error_code: "PAYMENT_ALREADY_USED" });
  expect(fake.charges).toEqual([]);
});

test("models are listed by category and priced by id", async () => {
  const { call } = await connect();
  const models = await call("list_models", { category: "generate_3d_model" });
  expect(models).toHaveLength(1);
  expect(await call("get_model_pricing", { modelId: models[0].id })).toMatchObject({ price: 1600 });
});
