import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CardFile } from "../src/index.js";
import { readFile } from "./host.ts";
import { Failure, formatSize, Progress } from "./parts.tsx";
import { useOnFirstVisible, useTask } from "./use-task.ts";

/** A file up to this size loads when it scrolls into view. A larger one loads on request. */
const AUTOLOAD_BYTES = 8e6;
/** Larger files are not shown: the page must hold a whole file as a data URL, because hosts block `blob:`. */
export const MAX_INLINE_BYTES = 100e6;

export function loadsAutomatically({ bytes }: CardFile): boolean {
  return bytes <= AUTOLOAD_BYTES;
}

/** An inline image, video or audio player. A `tile` sits inside a button, so it shows no button of its own. */
export function Media({ file, tile }: { file: CardFile; tile?: boolean }): JSX.Element {
  const { kind, mimeType, bytes, caption } = file;
  const task = useTask<string>();
  const [percent, setPercent] = useState(0);
  const [unplayable, setUnplayable] = useState(false);
  const load = (): void =>
    task.start(async (signal) => `data:${mimeType};base64,${await readFile(file, signal, setPercent)}`);
  const frame = useOnFirstVisible<HTMLDivElement>(() => loadsAutomatically(file) && load());

  const content = (): JSX.Element | false => {
    if (unplayable || bytes > MAX_INLINE_BYTES)
      return (
        <p class="remark">
          {unplayable ? "This host cannot show it" : "Too large to show"} here. It is saved at {file.path}
        </p>
      );
    if (task.value) {
      const source = { src: task.value, onError: () => setUnplayable(true) };
      if (kind === "image") return <img {...source} alt={caption} />;
      const Player = kind === "video" ? "video" : "audio";
      return (
        <Player {...source} controls playsInline autoPlay={!loadsAutomatically(file)} aria-label={caption} />
      );
    }
    if (task.busy) return !tile && <Progress percent={percent} label={`Loading ${file.name}`} />;
    return (
      <>
        <Failure task={task} />
        {!tile && (task.error || !loadsAutomatically(file)) && (
          <button type="button" onClick={load}>
            {kind === "image" ? "Show" : "Play"} ({formatSize(bytes)})
          </button>
        )}
      </>
    );
  };
  return (
    <div class={`media ${kind}`} ref={frame}>
      {content()}
    </div>
  );
}
