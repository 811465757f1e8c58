import { connect } from "node:net";

/** What a process tells the run about itself, one line of JSON at a time. */
export type Note =
  | { type: "started"; pid: number; isRunner: boolean }
  | { type: "threw"; stack: string }
  | { type: "exiting"; code: number }
  | { type: "tripped" };

/**
 * Ties this process to the run. A background runner is nobody's child, so this is how the run learns that it has
 * started and how it ended. The process dies when the run does, even if the run is killed.
 */
export function holdLifeline(path: string, isRunner: boolean): (note: Note) => void {
  const socket = connect(path).unref().resume();
  const tell = (note: Note): void => void socket.write(`${JSON.stringify(note)}\n`);
  socket.on("error", () => undefined).on("close", () => process.kill(process.pid, "SIGKILL"));
  process.on("uncaughtExceptionMonitor", (error) => tell({ type: "threw", stack: String(error.stack) }));
  process.on("exit", (code) => tell({ type: "exiting", code }));
  tell({ type: "started", pid: process.pid, isRunner });
  return tell;
}
