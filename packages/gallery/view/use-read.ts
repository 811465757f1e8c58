import { useEffect, useRef, useState } from "preact/hooks";
import type { RowFile } from "../src/index.js";

const FIRST_RETRY_MS = 1_000;
const MAX_RETRY_MS = 30_000;

export interface Read<Value> {
  value?: Value;
  error?: string;
}

/**
 * Reads whenever `key` changes, and not while it is false. The last value stays meanwhile. Reads never overlap, and
 * one that fails is tried again at growing intervals, so the view recovers from an outage by itself.
 */
export function useRead<Value>(
  key: string | false,
  read: (signal: AbortSignal) => Promise<Value>,
): Read<Value> {
  const [result, setResult] = useState<Read<Value>>({});
  const [unmounted] = useState(() => new AbortController());
  const queue = useRef(Promise.resolve());
  useEffect(() => () => unmounted.abort(), []);

  useEffect(() => {
    let [isWanted, timer] = [key !== false, 0];
    const attempt = (retryMs: number): void => {
      queue.current = queue.current.then(async () => {
        try {
          if (isWanted) setResult({ value: await read(unmounted.signal) });
        } catch (error) {
          if (!isWanted) return;
          setResult(({ value }) => ({ value, error: (error as Error).message }));
          timer = setTimeout(attempt, retryMs, Math.min(2 * retryMs, MAX_RETRY_MS));
        }
      });
    };
    attempt(FIRST_RETRY_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [key]);
  return result;
}

/** A key that changes when the file is written again. */
export function versionOf({ uri, savedAt }: RowFile): string {
  return `${uri} ${savedAt}`;
}

/** Gives a ref, and whether its element has come into view yet. */
export function useSeen<Target extends Element>(): [{ current: Target | null }, boolean] {
  const target = useRef<Target>(null);
  const [seen, setSeen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      setSeen(true);
    });
    if (target.current) observer.observe(target.current);
    return () => observer.disconnect();
  }, []);
  return [target, seen];
}
