/** A host that has gone closes our pipes, which must not end a process that is waiting for a paid reply. */
export function ignoreClosedPipes(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);
}
