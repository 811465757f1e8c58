import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RowFile } from "../src/index.js";
import { Failure, formatSize, Icon, Progress } from "./parts.tsx";
import { isBesidePage, isTooLarge, loadsAutomatically, sourceOf } from "./sources.ts";
import { useRead, useSeen, versionOf } from "./use-read.ts";

/** An image, or a video or audio player. */
export function Media({ file, caption }: { file: RowFile; caption: string }): JSX.Element {
  const { kind, bytes } = file;
  const [frame, seen] = useSeen<HTMLDivElement>();
  const [asked, setAsked] = useState(false);
  const [percent, setPercent] = useState(0);
  const [unplayable, setUnplayable] = useState(false);
  const isWanted = asked || (seen && loadsAutomatically(file));
  const read = useRead(isWanted && versionOf(file), (signal) => sourceOf(file, signal, setPercent));

  const content = (): JSX.Element => {
    if (unplayable && isBesidePage(file))
      return (
        <p class="remark">It cannot be shown. The page looks for it at {file.path}, from its own folder.</p>
      );
    if (unplayable || isTooLarge(file))
      return (
        <p class="remark">
          {unplayable ? "This host cannot show it" : "Too large to show"} here. It is saved at {file.path}
        </p>
      );
    if (read.value) {
      const source = { src: read.value, onError: () => setUnplayable(true) };
      if (kind === "image") return <img {...source} alt={caption} />;
      const Player = kind === "video" ? "video" : "audio";
      return <Player {...source} controls playsInline autoPlay={asked} aria-label={caption} />;
    }
    if (read.error) return <Failure task={read} />;
    if (asked || loadsAutomatically(file))
      return <Progress percent={percent} label={`Loading ${file.name}`} />;
    return (
      <button type="button" onClick={() => setAsked(true)}>
        {kind === "image" ? "Show" : "Play"} ({formatSize(bytes)})
      </button>
    );
  };
  return (
    <div class={`media ${kind}`} ref={frame}>
      {content()}
    </div>
  );
}

/** A still preview, which goes inside the button that opens the file. */
export function Thumbnail({ file }: { file: RowFile }): JSX.Element {
  const { kind, name, bytes } = file;
  const [frame, seen] = useSeen<HTMLElement>();
  const [broken, setBroken] = useState(false);
  const hasPicture = (kind === "image" || kind === "video") && loadsAutomatically(file);
  const { value, error } = useRead(seen && hasPicture && versionOf(file), (signal) => sourceOf(file, signal));
  const source = value && !broken && { src: value, onError: () => setBroken(true) };
  return (
    <span class={`thumbnail ${kind}`} ref={frame}>
      {source &&
        (kind === "image" ? (
          <img {...source} alt="" decoding="async" />
        ) : (
          <video {...source} muted preload="metadata" tabIndex={-1} />
        ))}
      {(broken || error) && <span class="words">No preview</span>}
      {kind === "audio" && <Icon name="sound" />}
      {!hasPicture && (
        <span class="words">{kind === "image" || kind === "video" ? formatSize(bytes) : name}</span>
      )}
      {kind === "video" && (
        <span class="badge play">
          <Icon name="play" />
        </span>
      )}
    </span>
  );
}
