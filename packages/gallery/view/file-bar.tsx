import type { JSX } from "preact";
import type { RowFile } from "../src/index.js";
import { download, hostCan, openFile } from "./host.ts";
import { Failure, formatSize, IconButton } from "./parts.tsx";
import { isBesidePage, isTooLarge } from "./sources.ts";
import { useTask } from "./use-task.ts";

/** A file's name, or its whole path, and its size, with what this host lets one do with it. */
export function FileBar({ file, showsPath }: { file: RowFile; showsPath?: boolean }): JSX.Element {
  const { uri, name, path, bytes } = file;
  const task = useTask<void>();
  return (
    <figcaption>
      <div class="bar">
        <bdi class={showsPath ? "name path" : "name"} title={path}>
          {isBesidePage(file) ? <a href={uri}>{path}</a> : showsPath ? path : name}
        </bdi>
        <span class="size">{formatSize(bytes)}</span>
        {hostCan("openLinks") && (
          <IconButton
            icon="open"
            label={`Open ${name}`}
            busy={task.busy}
            onClick={() => task.start(() => openFile(file))}
          />
        )}
        {hostCan("downloadFile") && !isTooLarge(file) && (
          <IconButton
            icon="download"
            label={`Download ${name}`}
            busy={task.busy}
            onClick={() => task.start(() => download(file))}
          />
        )}
      </div>
      <Failure task={task} />
    </figcaption>
  );
}
