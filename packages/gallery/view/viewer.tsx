import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Cell } from "../src/index.js";
import { Answer } from "./answer.tsx";
import { closeDialog, Dialog } from "./dialog.tsx";
import { FileBar } from "./file-bar.tsx";
import { Media } from "./media.tsx";
import { IconButton, stateName } from "./parts.tsx";
import { isMedia } from "./sources.ts";

export interface Viewed {
  title: string;
  cell: Cell;
}

interface Props extends Viewed {
  onPrevious: (() => void) | undefined;
  onNext: (() => void) | undefined;
  onClose(): void;
}

/** One result at full size, with its whole prompt, its path and its earlier takes. */
export function Viewer({ title, cell, onPrevious, onNext, onClose }: Props): JSX.Element {
  return (
    <Dialog label={title} onClose={onClose}>
      <header class="bar">
        <h3 dir="auto">{title}</h3>
        <IconButton icon="previous" label="Previous" onClick={onPrevious} />
        <IconButton icon="next" label="Next" onClick={onNext} />
        <IconButton icon="close" label="Close" onClick={closeDialog} />
      </header>
      <Takes key={title} title={title} cell={cell} />
    </Dialog>
  );
}

function Takes({ title, cell }: Viewed): JSX.Element {
  const takes = [...(cell.earlier ?? []), cell];
  const [chosen, choose] = useState<number>();
  const take = takes[chosen ?? -1] ?? cell;
  const { state, prompt, text, files, cost, error } = take;
  const shown = text === undefined ? files.find(isMedia) : undefined;
  return (
    <>
      {shown && <Media key={shown.uri} file={shown} caption={prompt ?? title} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long text is scrolled by keyboard. */}
      <section class="details" tabIndex={0} aria-label="Details">
        <div class="standing" data-state={state}>
          {takes.length > 1 && (
            <div class="segments">
              {takes.map((each, at) => (
                <button type="button" key={at} aria-pressed={each === take} onClick={() => choose(at)}>
                  Take {at + 1}
                </button>
              ))}
            </div>
          )}
          {state !== "succeeded" && <span class="pill">{stateName(state)}</span>}
          {cost && <span class="cost">{cost}</span>}
        </div>
        {error && <p class="remark error">{error}</p>}
        {text !== undefined && (
          <p class="text">
            <Answer text={text} />
          </p>
        )}
        {prompt && (
          <p class="prompt" dir="auto">
            {prompt}
          </p>
        )}
      </section>
      {files.map((file) => (
        <figure key={file.uri}>
          <FileBar file={file} showsPath />
        </figure>
      ))}
    </>
  );
}
