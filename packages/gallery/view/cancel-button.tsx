import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Card } from "../src/index.js";
import { cancel } from "./host.ts";
import { Failure } from "./parts.tsx";
import { useTask } from "./use-task.ts";

interface Props {
  id: string;
  call: NonNullable<Card["cancel"]>;
  onDone(): void;
}

/** Asks for confirmation. The pressed button turns into the one that declines, so a double click cancels nothing. */
export function CancelButton({ id, call, onDone }: Props): JSX.Element {
  const [asking, setAsking] = useState(false);
  const task = useTask<void>();
  const confirm = (): void => {
    setAsking(false);
    task.start(() => cancel(call).finally(onDone));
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
          <button type="button" class="danger" onClick={confirm}>
            Cancel job
          </button>
        )}
        <button type="button" aria-busy={task.busy} onClick={() => setAsking(!asking && !task.busy)}>
          {asking ? "Keep" : "Cancel"}
        </button>
      </div>
    </footer>
  );
}
