import { STATUS_CODES } from "node:http";
import { json, type Reply, refuse } from "../kit/index.ts";

export function problem(status: number, detail: string): Reply {
  return json({ title: STATUS_CODES[status], detail, status }, status, {
    "content-type": "application/problem+json",
  });
}

export function notFound(): never {
  return refuse(problem(404, "The requested resource could not be found."));
}
