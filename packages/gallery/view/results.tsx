import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CardFile } from "../src/index.js";
import { FileBar } from "./file-bar.tsx";
import { Media, Thumbnail } from "./media.tsx";
import { SheetPreview, TextPreview } from "./previews.tsx";
import { isMedia } from "./sources.ts";
import { Viewer } from "./viewer.tsx";

const FILES_PER_PAGE = 12;

/** The files of a job that lists no rows: pictures and players first, then whatever else it saved. */
export function Results({ files, moreFiles }: { files: CardFile[]; moreFiles?: number }): JSX.Element {
  const [count, setCount] = useState(FILES_PER_PAGE);
  const media = files.filter(isMedia);
  const documents = files.filter((file) => !isMedia(file));
  const shown = media.slice(0, count);
  const images = shown.filter(({ kind }) => kind === "image");
  const tiled = images.length > 1 ? images : [];
  const whole = shown.filter((file) => !tiled.includes(file));
  return (
    <>
      {tiled.length > 0 && <ImageGrid images={tiled} />}
      {whole.length > 0 && (
        <div class="players">
          {whole.map((file) => (
            <figure key={file.uri}>
              <Media file={file} caption={file.caption} />
              <FileBar file={file} />
            </figure>
          ))}
        </div>
      )}
      {media.length > count && (
        <button type="button" class="more" onClick={() => setCount(count + FILES_PER_PAGE)}>
          Show more files ({media.length - count})
        </button>
      )}
      {/* Only the first document gets a preview, and none beside media: the others are manifests or logs. */}
      {media.length === 0 && documents[0] && <Preview key={documents[0].uri} file={documents[0]} />}
      <Documents files={documents} />
      {moreFiles && media.length <= count && (
        <p class="remark">{moreFiles} more files are in the same folder.</p>
      )}
    </>
  );
}

export function Documents({ files }: { files: CardFile[] }): JSX.Element | null {
  if (files.length === 0) return null;
  return (
    <div class="documents">
      {files.map((file) => (
        <figure key={file.uri}>
          <FileBar file={file} />
        </figure>
      ))}
    </div>
  );
}

function Preview({ file }: { file: CardFile }): JSX.Element | null {
  if (file.kind === "sheet") return <SheetPreview file={file} />;
  return file.kind === "text" ? <TextPreview file={file} /> : null;
}

function ImageGrid({ images }: { images: CardFile[] }): JSX.Element {
  const [at, choose] = useState(-1);
  const chosen = images[at];
  return (
    <>
      <div class="pictures">
        {images.map((file, index) => (
          <button
            type="button"
            class="cell"
            key={file.uri}
            title={file.caption}
            aria-label={file.name}
            onClick={() => choose(index)}
          >
            <Thumbnail file={file} />
          </button>
        ))}
      </div>
      {chosen && (
        <Viewer
          title={chosen.name}
          cell={{ state: "succeeded", prompt: chosen.caption, files: [chosen] }}
          onPrevious={images[at - 1] && (() => choose(at - 1))}
          onNext={images[at + 1] && (() => choose(at + 1))}
          onClose={() => choose(-1)}
        />
      )}
    </>
  );
}
