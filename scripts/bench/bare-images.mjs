// The least that buys many images: post, decode, write and sync. It prints its CPU time in milliseconds.
import { open } from "node:fs/promises";
import { join } from "node:path";
import { json } from "node:stream/consumers";

const { model, atOnce, prompts, folder } = await json(process.stdin);
const { GEMINI_API_KEY: key, GOOGLE_GEMINI_BASE_URL: baseUrl } = process.env;
if (!baseUrl) throw new Error("This runs only against a fake");

const waiting = prompts.entries();
await Promise.all(
  Array.from({ length: atOnce }, async () => {
    for (const [number, text] of waiting) {
      const reply = await fetch(`${baseUrl}/v1beta/models/${model}:generateContent`, {
        method: "POST",
        headers: { "content-type": "application/json", "x-goog-api-key": key },
        body: JSON.stringify({
          contents: [{ parts: [{ text }] }],
          generationConfig: { responseModalities: ["IMAGE"] },
        }),
      });
      const { parts } = (await reply.json()).candidates[0].content;
      const file = await open(join(folder, `${number}.png`), "w");
      await file.writeFile(Buffer.from(parts.find(({ inlineData }) => inlineData).inlineData.data, "base64"));
      await file.sync();
      await file.close();
    }
  }),
);
const { user, system } = process.cpuUsage();
console.log((user + system) / 1_000);
