import { type Connection, LonghaulError, type Service } from "@longhaul/contracts";
import { z } from "zod";
import { callApi } from "../model-hub/api.ts";
import { PHRASES } from "../phrases/index.ts";
import { unlessMissing } from "../tolerance.ts";

const QUEUE_URL = "https://queue.fal.run";
const OTHER_URLS = { FAL_REST_URL: "https://rest.fal.ai", FAL_API_URL: "https://api.fal.ai" };
const NO_REQUEST = "/fal-ai/flux/requests/00000000-0000-4000-8000-000000000000/status";

export const service: Service = {
  name: "fal",
  title: "fal",
  key: { variable: "FAL_KEY", headers: (key) => ({ authorization: `Key ${key}` }) },
  url: { variable: "FAL_QUEUE_URL", default: QUEUE_URL },
  otherUrls: OTHER_URLS,
  foreignLinks: true,
  async check(connection) {
    // The list of models is public, so only the queue can say whether the key is good.
    await callApi(connection, { url: NO_REQUEST }, z.unknown()).catch(unlessMissing);
    return "the queue accepts the key";
  },
};

/**
 * Returns `undefined` if the queue's URL is overridden and this one is not, so that a proxy's key never reaches
 * fal.
 */
export function hostOf({ baseUrl, urls }: Connection, variable: keyof typeof OTHER_URLS): string | undefined {
  return baseUrl === QUEUE_URL || urls[variable] !== OTHER_URLS[variable] ? urls[variable] : undefined;
}

/** A model's id becomes part of a URL's path, so anything that could change that path is refused. */
export function checkModelId(model: string): void {
  if (/^\w[\w.-]*(\/\w[\w.-]*)+$/.test(model) && !model.includes("/requests/")) return;
  throw new LonghaulError(`${JSON.stringify(model)} is not the id of a fal model`, {
    remedy: `Write it like fal-ai/flux/dev, or ${PHRASES.searchModels}`,
  });
}
