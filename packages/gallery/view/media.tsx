import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CardFile } from "../src/index.js";
import { readFile } from "./host.ts";
import { Failure, formatSize, Progress } from "./parts.tsx";
import { useFirstSight, useTask } from "./use-task.ts";

/** Up to this, a file is fetched as it comes into view. Above it, only when asked for. */
const LIGHT_BYTES = 8e6;
/** The page holds a file whole, as a data URL, because hosts block `blob:`. */
export const HEAVIEST_BYTES = 100e6;

export function isLight({ bytes }: CardFile): boolean {
  return bytes <= LIGHT_BYTES;
}

/** An image, a video or a sound, in place. A `tile` sits inside a button, so it has none of its own. */
export function Media({ file, tile }: { file: CardFile; tile?: boolean }): JSX.Element {
  const { kind, mimeType, bytes, caption } = file;
  const task = useTask<string>();
  const [percent, setPercent] = useState(0);
  const [unplayable, setUnplayable] = useState(false);
  const load = (): void =>
    task.start(async (signal) => `data:${mimeType};base64,${await readFile(file, signal, setPercent)}`);
  const frame = useFirstSight<HTMLDivElement>(() => isLight(file) && load());

  const content = (): JSX.Element | false => {
    if (unplayable || bytes > HEAVIEST_BYTES)
      return (
        <p class="remark">
          {unplayable ? "This host cannot show it" : "Too large to show"} here. It is saved at {file.path}
        </p>
      );
    if (task.value) {
      const source = { src: task.value, onError: () => setUnplayable(true) };
      if (kind === "image") return <img {...source} alt={caption} />;
      const Player = kind === "video" ? "video" : "audio";
      return <Player {...source} controls playsInline autoPlay={!isLight(file)} aria-label={caption} />;
    }
    if (task.busy) return !tile && <Progress percent={percent} label={`Loading ${file.name}`} />;
    return (
      <>
        <Failure task={task} />
        {!tile && (task.error || !isLight(file)) && (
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
