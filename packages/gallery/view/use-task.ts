import { useEffect, useState } from "preact/hooks";

export interface Task<Value> {
  value?: Value;
  error?: string;
  busy?: boolean;
  start(work: (signal: AbortSignal) => Promise<Value>): void;
}

/** Tracks asynchronous work that a component starts, and aborts it when the component unmounts. */
export function useTask<Value>(): Task<Value> {
  const [status, setStatus] = useState<Omit<Task<Value>, "start">>({});
  const [unmounted] = useState(() => new AbortController());
  useEffect(() => () => unmounted.abort(), []);
  return {
    ...status,
    start: (work) => {
      if (status.busy) return;
      setStatus({ busy: true });
      work(unmounted.signal).then(
        (value) => setStatus({ value }),
        (error: Error) => setStatus({ error: error.message }),
      );
    },
  };
}
