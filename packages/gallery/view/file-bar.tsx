import type { JSX } from "preact";
import type { CardFile } from "../src/index.js";
import { download, hostCan, openFile } from "./host.ts";
import { MAX_INLINE_BYTES } from "./media.tsx";
import { Failure, formatSize } from "./parts.tsx";
import { useTask } from "./use-task.ts";

const ICONS = {
  Open: "M9.5 2.5h4v4M13.5 2.5 7.5 8.5M12 9.5v3a1 1 0 0 1-1 1H3.5a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1h3",
  Download: "M8 2.5v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
};

/** A file's name and size, with what this host lets one do with it. */
export function FileBar({ file }: { file: CardFile }): JSX.Element {
  const { name, path, bytes } = file;
  const task = useTask<void>();
  const button = (verb: keyof typeof ICONS, work: () => Promise<void>): JSX.Element => (
    <button
      type="button"
      class="icon"
      title={verb}
      aria-label={`${verb} ${name}`}
      aria-busy={task.busy}
      onClick={() => task.start(work)}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[verb]} />
      </svg>
    </button>
  );
  return (
    <figcaption>
      <div class="bar">
        <bdi class="name" title={path}>
          {name}
        </bdi>
        <span class="size">{formatSize(bytes)}</span>
        {hostCan("openLinks") && button("Open", () => openFile(file))}
        {hostCan("downloadFile") && bytes <= MAX_INLINE_BYTES && button("Download", () => download(file))}
      </div>
      <Failure task={task} />
    </figcaption>
  );
}
