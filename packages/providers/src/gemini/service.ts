import type { Service } from "@longhaul/contracts";
import { z } from "zod";
import { callApi } from "./api.ts";

export const gemini: Service = {
  name: "gemini",
  title: "Gemini",
  key: { variable: "GEMINI_API_KEY", headers: (key) => ({ "x-goog-api-key": key }) },
  url: { variable: "GOOGLE_GEMINI_BASE_URL", default: "https://generativelanguage.googleapis.com" },
  async check(connection) {
    const list = z.object({ models: z.array(z.unknown()).default([]) });
    const { models } = await callApi(connection, { url: "/v1beta/models", query: { pageSize: 1000 } }, list);
    return `The key is accepted, and lists ${models.length} models.`;
  },
};
