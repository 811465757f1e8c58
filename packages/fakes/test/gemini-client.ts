import { GoogleGenAI } from "@google/genai";
import { onTestFinished, vi } from "vitest";
import { type GeminiOptions, startGemini } from "../src/gemini/index.ts";

export const MODEL = "gemini-3.8-flash";

export const ask = (text: string, rest: object = {}) => ({ contents: [{ parts: [{ text }] }], ...rest });

export const jsonl = (rows: unknown[]) =>
  rows.map((row) => `${typeof row === "string" ? row : JSON.stringify(row)}\n`).join("");

/** A fake for this test, with the official SDK and plain REST calls pointed at it. */
export async function connect(options?: GeminiOptions) {
  const fake = await startGemini(options);
  onTestFinished(() => fake.close());
  const apiKey = fake.env.GEMINI_API_KEY ?? "";
  const sdk = new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl: fake.url } });

  const send = (path: string, init: RequestInit = {}) =>
    fetch(fake.url + path, {
      ...init,
      headers: { "x-goog-api-key": apiKey, "content-type": "application/json", ...init.headers },
    });

  async function call(method: string, path: string, body?: unknown) {
    const response = await send(`/v1beta/${path}`, { method, body: JSON.stringify(body) });
    return { status: response.status, body: JSON.parse(await response.text()) };
  }

  const upload = (text: string) =>
    sdk.files.upload({ file: new Blob([text]), config: { mimeType: "application/jsonl" } });

  const create = (inputConfig: object, model = MODEL) =>
    call("POST", `models/${model}:batchGenerateContent`, { batch: { displayName: "run", inputConfig } });

  const finished = (name: string) =>
    vi.waitUntil(
      async () => {
        const { body } = await call("GET", name);
        return body.done && body;
      },
      { timeout: 45_000, interval: 10 },
    );

  /** Runs the rows as a batch made from a file, and returns it with the lines of its results. */
  async function run(rows: unknown[], model = MODEL) {
    const file = await upload(jsonl(rows));
    const operation = await finished((await create({ fileName: file.name }, model)).body.name);
    const download = await send(`/download/v1beta/${operation.response.responsesFile}:download?alt=media`);
    return { operation, lines: (await download.text()).trimEnd().split("\n") };
  }

  return { fake, sdk, send, call, upload, create, finished, run };
}
