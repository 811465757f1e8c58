/** Has the callers of `probe` share one that is under way, or that passed within the last `holdsMs`. */
export function sharedProbe(
  probe: (folder: string) => Promise<void>,
  holdsMs: number,
): (folder: string) => Promise<void> {
  const probes = new Map<string, Promise<void>>();
  return (folder) => {
    const known = probes.get(folder);
    if (known) return known;
    const probing = probe(folder);
    const forget = (): boolean => probes.delete(folder);
    probes.set(folder, probing);
    probing.then(() => setTimeout(forget, holdsMs).unref(), forget);
    return probing;
  };
}
