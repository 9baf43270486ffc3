import { useEffect, useState } from "preact/hooks";
import type { Api } from "../src/wire.ts";

const base = `${location.origin}${location.pathname.replace(/\/$/, "")}/api/`;
const token = takeToken();
const changes = new EventTarget();

/** Moves the token out of the address, where a screenshot or a shared link would show it. */
function takeToken(): string | null {
  const url = new URL(location.href);
  const given = url.searchParams.get("token");
  if (given) {
    sessionStorage.setItem(base, given);
    url.searchParams.delete("token");
    history.replaceState(null, "", url);
  }
  return sessionStorage.getItem(base);
}

export async function call<Name extends keyof Api>(name: Name, input: Api[Name][0]): Promise<Api[Name][1]> {
  const [method, path] = name.split(" ");
  const query = Object.entries(input).filter(([, value]) => value !== undefined && value !== "");
  const response = await fetch(
    method === "GET" ? `${base}${path}?${new URLSearchParams(query)}` : base + path,
    {
      method,
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
      body: method === "GET" ? undefined : JSON.stringify(input),
    },
  ).catch((cause) => {
    throw new Error("The server cannot be reached.", { cause });
  });
  const body = await response.json().catch(() => undefined);
  if (response.ok && body) return body;
  throw new Error(body?.error ?? `The server gave an unexpected answer (${response.status}).`);
}

export interface Query<Data> {
  /** May be for an earlier input, unless `current`. */
  readonly data?: Data;
  readonly error?: string;
  readonly current: boolean;
}

/** Loads when the input changes, after every action, and again `every` so many milliseconds. */
export function useQuery<Name extends keyof Api>(
  name: Name,
  input: Api[Name][0],
  every?: number,
): Query<Api[Name][1]> {
  const key = JSON.stringify(input);
  const [state, setState] = useState<{ key?: string; data?: Api[Name][1]; error?: string }>({});
  useEffect(() => {
    let [turn, timer] = [0, 0];
    async function load(): Promise<void> {
      clearTimeout(timer);
      const [mine, start] = [++turn, performance.now()];
      const outcome = await call(name, JSON.parse(key)).then(
        (data) => ({ data, error: undefined }),
        (error: Error) => ({ error: error.message }),
      );
      if (mine !== turn) return;
      setState((last) => ({ ...(last.key === key && last), key, ...outcome }));
      // A slow answer is asked for less often, so that an open page takes little from the agents' server.
      if (every)
        timer = setTimeout(reload, Math.max(every, Math.min((performance.now() - start) * 10, 15_000)));
    }
    const reload = () => void load();
    reload();
    changes.addEventListener("change", reload);
    return () => {
      turn = Number.NaN;
      clearTimeout(timer);
      changes.removeEventListener("change", reload);
    };
  }, [name, key, every]);
  return { data: state.data, error: state.key === key ? state.error : undefined, current: state.key === key };
}

function reloadAll(): void {
  changes.dispatchEvent(new Event("change"));
}

/** The state of something that a person sets off. `run` says whether it worked. */
export function useAction() {
  const [{ busy, error }, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  async function run(action: () => Promise<unknown>): Promise<boolean> {
    setState({ busy: true });
    const error = await action().then(
      () => undefined,
      ({ message }: Error) => message,
    );
    setState({ busy: false, error });
    reloadAll();
    return error === undefined;
  }
  return { busy, error, run };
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
