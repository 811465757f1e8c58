import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ToolCall } from "../src/index.js";
import { act } from "./host.ts";
import { Failure, singleClick } from "./parts.tsx";
import { useTask } from "./use-task.ts";

interface Props {
  id: string;
  call: ToolCall;
  onDone(): void;
}

/** Asks for confirmation. The pressed button turns into the one that declines, and keeps its size. */
export function CancelButton({ id, call, onDone }: Props): JSX.Element {
  const [asking, setAsking] = useState(false);
  const task = useTask<void>();
  const confirm = (): void => {
    setAsking(false);
    task.start(() => act(call, `asked to cancel ${id}`).finally(onDone));
  };
  return (
    <footer>
      <Failure task={task} />
      <div class="bar">
        {asking ? (
          <span class="name question">Work under way may still be billed.</span>
        ) : (
          <code class="name">{id}</code>
        )}
        {asking && (
          <button type="button" class="danger" onClick={singleClick(confirm)}>
            Cancel job
          </button>
        )}
        <button
          type="button"
          class="toggle"
          aria-busy={task.busy}
          onClick={singleClick(() => setAsking(!asking && !task.busy))}
        >
          {asking ? "Keep" : "Cancel"}
        </button>
      </div>
    </footer>
  );
}
