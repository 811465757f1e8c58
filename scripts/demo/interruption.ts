const controller = new AbortController();
const interrupt = (): void => controller.abort(new Error("It was interrupted."));

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, interrupt);
// As in `pnpm demo | head`.
for (const stream of [process.stdout, process.stderr]) stream.on("error", interrupt);

/** Background runners are made to outlive whoever started them, so the demo must live long enough to end them. */
export const interrupted: AbortSignal = controller.signal;
