import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import type { Note } from "./lifeline.ts";

/** A server or a background runner, as a fault sees it. */
export interface Target {
  pid: number;
  isRunner: boolean;
  exited: Promise<unknown>;
  /** Does nothing once it has ended, when its id may be another process's. */
  signal(signal: NodeJS.Signals): void;
}

/** Every process that the run has started, directly or not, known by its lifeline. */
export class Census {
  /** Runners that ended neither cleanly nor by a fault. The fleet knows more exactly how servers end. */
  readonly crashes: string[] = [];
  runnersStarted = 0;
  runnersKilled = 0;
  readonly #living = new Set<Target>();
  readonly #sockets = new Set<Socket>();
  readonly #listener = createServer((socket) => this.#follow(socket));

  async listen(path: string): Promise<void> {
    await once(this.#listener.listen(path), "listening");
  }

  get living(): Target[] {
    return [...this.#living];
  }

  get runners(): Target[] {
    return this.living.filter(({ isRunner }) => isRunner);
  }

  /** Ends them all. One that is still starting finds its lifeline cut, and ends itself. */
  async close(): Promise<void> {
    this.#listener.close();
    const { living } = this;
    for (const target of living) target.signal("SIGKILL");
    await Promise.all(living.map(({ exited }) => exited));
    for (const socket of this.#sockets) socket.destroy();
  }

  #follow(socket: Socket): void {
    const exited = new Promise((resolve) => socket.once("close", resolve));
    const signals = new Set<NodeJS.Signals>();
    let target: Target | undefined;
    let code: number | undefined;
    let stack = "";
    const signal = (name: NodeJS.Signals): void => {
      if (!target || !this.#living.has(target)) return;
      signals.add(name);
      sendSignal(target.pid, name);
    };

    this.#sockets.add(socket);
    const lines = createInterface({ input: socket }).on("error", () => undefined);
    lines.on("line", (line) => {
      const note = JSON.parse(line) as Note;
      if (note.type === "threw") stack = note.stack;
      else if (note.type === "exiting") code = note.code;
      else if (note.type === "tripped") signals.add("SIGKILL");
      else {
        target = { pid: note.pid, isRunner: note.isRunner, exited, signal };
        this.#living.add(target);
        this.runnersStarted += Number(note.isRunner);
      }
    });
    socket.once("close", () => {
      this.#sockets.delete(socket);
      if (!target || !this.#living.delete(target) || !target.isRunner || code === 0) return;
      // SIGTERM ends a process without a word if it comes before the handler is in place.
      if (code === undefined && (signals.has("SIGKILL") || signals.has("SIGTERM"))) this.runnersKilled += 1;
      else this.crashes.push(`runner ${target.pid} ended with ${code ?? "a signal"}: ${stack.slice(0, 500)}`);
    });
  }
}

/** A negative id is a process group's. */
export function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
}
