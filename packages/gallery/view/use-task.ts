import { useEffect, useRef, useState } from "preact/hooks";

export interface Task<Value> {
  value?: Value;
  error?: string;
  busy?: boolean;
  start(work: (signal: AbortSignal) => Promise<Value>): void;
}

/** Work that a component starts, and that is given up when the component goes. */
export function useTask<Value>(): Task<Value> {
  const [standing, setStanding] = useState<Omit<Task<Value>, "start">>({});
  const [gone] = useState(() => new AbortController());
  useEffect(() => () => gone.abort(), []);
  return {
    ...standing,
    start: (work) => {
      if (standing.busy) return;
      setStanding({ busy: true });
      work(gone.signal).then(
        (value) => setStanding({ value }),
        (error: Error) => setStanding({ error: error.message }),
      );
    },
  };
}

/** Gives a ref, and calls back once, when its element first comes into view. */
export function useFirstSight<Target extends Element>(onSight: () => void): { current: Target | null } {
  const target = useRef<Target>(null);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      onSight();
    });
    if (target.current) observer.observe(target.current);
    return () => observer.disconnect();
  }, []);
  return target;
}
