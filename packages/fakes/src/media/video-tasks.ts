import { type Content, type Kit, type Order, type Task, type TaskOptions, TaskStore } from "../kit/index.ts";
import { videoContent } from "./video.ts";

export interface VideoFakeOptions extends TaskOptions {
  /** Pads every video to this many bytes. */
  videoBytes?: number | undefined;
}

/** A store whose every task yields the sample video of its prompt. */
export class VideoTasks<O extends Order> extends TaskStore<O> {
  readonly #kit: Kit;
  readonly #videoBytes: number | undefined;

  constructor(kit: Kit, options: VideoFakeOptions, newId: (serial: number) => string, seedDefaults: O) {
    const { renderMs, videoBytes } = options;
    const results = (order: O): Content[] => [videoContent(order.prompt, videoBytes)];
    super({ charges: kit.charges, renderMs, newId, seedDefaults, results });
    this.#kit = kit;
    this.#videoBytes = videoBytes;
  }

  video(task: Task<O>): Content {
    return videoContent(task.order.prompt, this.#videoBytes);
  }

  /** A fresh link to the task's video, hosted as `<id>.mp4`. */
  link(task: Task<O>): string {
    return this.#kit.files.link(`${task.id}.mp4`, this.video(task));
  }
}
