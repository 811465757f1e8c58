import type { JSX } from "preact";
import type { Cell, Row, Step, Take } from "../../src/index.js";
import { Answer } from "../answer.tsx";
import { Thumbnail } from "../media.tsx";
import { Icon, stateName } from "../parts.tsx";
import { isMedia } from "../sources.ts";

export interface Marking {
  isMarked(row: Row): boolean;
  toggle(row: Row): void;
}

interface Props {
  row: Row;
  steps: readonly Step[];
  marking: Marking | undefined;
  onView(step: number): void;
}

export function RowItem({ row, steps, marking, onView }: Props): JSX.Element {
  const { title, caption, name, state, cost, cells } = row;
  const errors = cells.flatMap((cell, at) => (cell?.error ? { ...cell, step: steps[at]?.name } : []));
  const causes = errors.some(({ blocked }) => !blocked) ? errors.filter(({ blocked }) => !blocked) : errors;
  return (
    <li class="row" data-state={state}>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: it has one wherever rows can be marked. */}
      <label class="who">
        {marking && (
          <input
            type="checkbox"
            aria-label={`Mark ${title}`}
            disabled={!name}
            checked={marking.isMarked(row)}
            onChange={() => marking.toggle(row)}
          />
        )}
        <bdi class="key" title={title}>
          {title}
        </bdi>
        <bdi class="caption" title={caption}>
          {caption}
        </bdi>
      </label>
      <div class="cells">
        {steps.map((step, at) => {
          const cell = cells[at];
          return (
            <div key={step.name} class="slot" {...stepStyle(step)}>
              {step.name && <span class="step">{step.name}</span>}
              {cell ? (
                <CellButton cell={cell} title={cellTitle(row, step)} onClick={() => onView(at)} />
              ) : (
                <span class="cell blank">Skipped</span>
              )}
            </div>
          );
        })}
      </div>
      <p class="outcome">
        <span class="dot">{stateName(state)}</span>
        <span class="price">{cost}</span>
      </p>
      {causes.map(({ step, error }) => (
        <p key={step} class="reason" dir="auto">
          {step && `${step}: `}
          {error}
        </p>
      ))}
    </li>
  );
}

export function cellTitle({ title }: Row, step: Step | undefined): string {
  return `${/^\d+$/.test(title) ? `Row ${title}` : title}${step?.name ? `, ${step.name}` : ""}`;
}

/** What gives a step's cells and its heading the same width. */
export function stepStyle({ isText, shape }: Step): { "data-makes": string; style: Record<string, number> } {
  return { "data-makes": isText ? "text" : "media", style: { "--shape": shape ?? 1 } };
}

function CellButton({ cell, title, onClick }: { cell: Cell; title: string; onClick(): void }): JSX.Element {
  const { state, blocked, text, earlier = [] } = cell;
  const [file, before] = [cell, earlier.at(-1)].map(fileOf);
  const standing = blocked ? "Blocked" : state === "succeeded" ? "No file" : stateName(state);
  const hasResult = text !== undefined || file !== undefined;
  return (
    <button
      type="button"
      class={hasResult ? "cell" : "cell blank"}
      data-state={blocked ? "cancelled" : state}
      onClick={onClick}
    >
      <span class="unseen">{title}: </span>
      {text !== undefined && <Answer text={text} />}
      {file && <Thumbnail key={file.uri} file={file} />}
      {!hasResult && !blocked && (state === "failed" || state === "unknown") && <Icon name="warning" />}
      {!hasResult && standing}
      {before && (
        <span class="before">
          <Thumbnail key={before.uri} file={before} />
        </span>
      )}
      {earlier.length > 0 && <span class="badge">Take {earlier.length + 1}</span>}
    </button>
  );
}

/** The file that stands for a take, unless it is an answer. */
function fileOf(take: Take | undefined): Take["files"][number] | undefined {
  return take && take.text === undefined ? (take.files.find(isMedia) ?? take.files[0]) : undefined;
}
