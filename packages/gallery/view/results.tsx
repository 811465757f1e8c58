import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CardFile } from "../src/index.js";
import { FileBar } from "./file-bar.tsx";
import { loadsAutomatically, Media } from "./media.tsx";
import { SheetPreview, TextPreview } from "./previews.tsx";

const FILES_PER_PAGE = 12;

/** A job's files: pictures and players first, then whatever else it saved. */
export function Results({ files, moreFiles }: { files: CardFile[]; moreFiles?: number }): JSX.Element {
  const [count, setCount] = useState(FILES_PER_PAGE);
  const media = files.filter(({ kind }) => kind === "image" || kind === "video" || kind === "audio");
  const documents = files.filter((file) => !media.includes(file));
  const shown = media.slice(0, count);
  const images = shown.filter((file) => file.kind === "image" && loadsAutomatically(file));
  const tiled = images.length > 1 ? images : [];
  const whole = shown.filter((file) => !tiled.includes(file));
  return (
    <>
      {tiled.length > 0 && <ImageGrid images={tiled} />}
      {whole.length > 0 && (
        <div class="players">
          {whole.map((file) => (
            <figure key={file.uri}>
              <Media file={file} />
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
      {documents.length > 0 && (
        <div class="documents">
          {documents.map((file) => (
            <figure key={file.uri}>
              <FileBar file={file} />
            </figure>
          ))}
        </div>
      )}
      {moreFiles && media.length <= count && (
        <p class="remark">{moreFiles} more files are in the same folder.</p>
      )}
    </>
  );
}

function Preview({ file }: { file: CardFile }): JSX.Element | null {
  if (file.kind === "sheet") return <SheetPreview file={file} />;
  return file.kind === "text" ? <TextPreview file={file} /> : null;
}

function ImageGrid({ images }: { images: CardFile[] }): JSX.Element {
  const [chosenUri, choose] = useState<string>();
  const chosen = images.find(({ uri }) => uri === chosenUri);
  return (
    <>
      <div class="tiles">
        {images.map((file) => (
          <button
            type="button"
            key={file.uri}
            title={file.caption}
            aria-label={file.caption || file.name}
            aria-pressed={file === chosen}
            onClick={() => choose(file === chosen ? undefined : file.uri)}
          >
            <Media file={file} tile />
          </button>
        ))}
      </div>
      {chosen && (
        <figure key={chosen.uri}>
          <Media file={chosen} />
          <p class="remark" dir="auto">
            {chosen.caption}
          </p>
          <FileBar file={chosen} />
        </figure>
      )}
    </>
  );
}
