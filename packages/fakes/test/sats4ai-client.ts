import { onTestFinished } from "vitest";
import { type Sats4AiOptions, startSats4Ai } from "../src/sats4ai/index.ts";

export const VIDEO = { prompt: "A kite", duration: 5 };

/** Starts the fake with a client that sends what Sats4AI's own proxy sends: bare JSON-RPC. */
export async function connect(options?: Sats4AiOptions) {
  const fake = await startSats4Ai(options);
  onTestFinished(() => fake.close());

  const post = (method: string, params?: object, headers?: object) =>
    fetch(String(fake.env.SATS4AI_MCP_URL), {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify({ jsonrpc: "2.0", id: 7, method, params }),
    });
  const rpc = async (method: string, params?: object) =>
    JSON.parse(await (await post(method, params)).text());

  /** The tool's payload, or the data of its JSON-RPC error. */
  async function call(name: string, args: object = {}) {
    const { result, error } = await rpc("tools/call", { name, arguments: args });
    return error?.data ?? JSON.parse(result.content[0].text);
  }

  async function paid(toolName: string, settings: object = VIDEO): Promise<string> {
    const { paymentId } = await call("create_payment", { toolName, characterCount: 1000, ...settings });
    fake.pay(paymentId);
    return paymentId;
  }

  const buy = async (tool: string, args: object = VIDEO) =>
    call(tool, { ...args, paymentId: await paid(tool, args) });

  return { fake, post, rpc, call, paid, buy };
}
