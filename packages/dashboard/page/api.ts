import { useEffect, useRef, useState } from "preact/hooks";
import type { Api } from "../src/wire.ts";
import { type CallError, call, type Wanted } from "./call.ts";

/** Milliseconds before something that is loaded once is asked for again, if it failed. */
const RETRY = 3_000;

const changes = new EventTarget();

export interface Query<Data> {
  /** May be for an earlier input, unless `current`. */
  readonly data?: Data;
  readonly error?: string;
  readonly wants?: Wanted;
  readonly current: boolean;
}

/** Loads when the input changes, after every action, and again `every` so many milliseconds. */
export function useQuery<Name extends keyof Api>(
  name: Name,
  input: Api[Name][0],
  every?: number,
): Query<Api[Name][1]> {
  const key = JSON.stringify(input);
  const [state, setState] = useState<Omit<Query<Api[Name][1]>, "current"> & { key?: string }>({});
  useEffect(() => {
    let [turn, timer] = [new AbortController(), 0];
    async function load(): Promise<void> {
      clearTimeout(timer);
      turn.abort();
      turn = new AbortController();
      const [{ signal }, start] = [turn, performance.now()];
      const outcome = await call(name, JSON.parse(key), signal).then(
        (data) => ({ data, error: undefined, wants: undefined }),
        ({ message, wants }: CallError) => ({ error: message, wants }),
      );
      if (signal.aborted) return;
      setState((last) => ({ ...(last.key === key && last), key, ...outcome }));
      // A slow answer is asked for less often, so that an open page takes little from the agents' server.
      const rest = outcome.error ? 0 : Math.min((performance.now() - start) * 10, 15_000);
      if (every || outcome.error) timer = setTimeout(reload, Math.max(every ?? RETRY, rest));
    }
    const reload = () => void load();
    reload();
    changes.addEventListener("change", reload);
    return () => {
      turn.abort();
      clearTimeout(timer);
      changes.removeEventListener("change", reload);
    };
  }, [name, key, every]);
  const current = state.key === key;
  return { ...state, error: current ? state.error : undefined, current };
}

export function reloadAll(): void {
  changes.dispatchEvent(new Event("change"));
}

/** The state of something that a person sets off. `run` says whether it worked. Leaving cancels it. */
export function useAction() {
  const [{ busy, error }, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const running = useRef<AbortController>(undefined);
  const cancel = () => running.current?.abort();
  useEffect(() => cancel, []);
  async function run(action: (signal: AbortSignal) => Promise<unknown>): Promise<boolean> {
    setState({ busy: true });
    running.current = new AbortController();
    const error = await action(running.current.signal).then(
      () => undefined,
      ({ message }: Error) => message,
    );
    setState({ busy: false, error });
    reloadAll();
    return error === undefined;
  }
  return { busy, error, run, cancel };
}

/** A value once it has stopped changing. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 150);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
