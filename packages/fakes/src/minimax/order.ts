import { z } from "zod";
import type { Order, Task } from "../kit/index.ts";
import type { VideoTasks } from "../media/index.ts";

export interface MinimaxOrder extends Order {
  /** Each version of the API knows only its own tasks. */
  version: "v1" | "v2";
  resolution: string;
  duration: number;
  ratio: string;
}

export type MinimaxTask = Task<MinimaxOrder>;
export type MinimaxTasks = VideoTasks<MinimaxOrder>;

export const imageUrl = z
  .string()
  .regex(/^(https?:\/\/|data:image\/(jpeg|png|webp);base64,)/, "expected a public URL or an image data URL");

/** A reason that ends in a code, as in "sensitive input (1026)", fails the task with that code. */
export function failureCode(task: MinimaxTask): string {
  return /\((\d+)\)$/.exec(task.reason)?.[1] ?? "1027";
}
