import type { Api } from "../src/wire.ts";

const base = `${location.origin}${location.pathname.replace(/\/$/, "")}/api/`;

/** Seconds. A long list or journal takes time, and a model has a limit of its own on the server, which comes first. */
const PATIENCE: Partial<Record<keyof Api, number>> = {
  "POST propose": 300,
  "GET grants": 30,
  "GET audit": 60,
  "POST revoke-covered": 60,
};
const USUAL_PATIENCE = 10;
/** The routes that are sent as POST but change nothing. */
const HARMLESS: readonly (keyof Api)[] = ["POST check", "POST propose"];

export const zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;

/** What the server wants before it will answer. */
export type Wanted = "token" | "sign-in";

export class CallError extends Error {
  readonly wants: Wanted | undefined;

  constructor(message: string, wants?: Wanted) {
    super(message);
    this.wants = wants;
  }
}

/** Other tabs and bookmarks find it there. A browser keeps that storage apart for each port, unlike cookies. */
export function keepToken(token: string): void {
  localStorage.setItem(base, token);
}

/** Moves the token out of the address, where a screenshot or a shared link would show it. */
export function takeToken(): void {
  const url = new URL(location.href);
  const given = url.searchParams.get("token");
  if (!given) return;
  keepToken(given);
  url.searchParams.delete("token");
  history.replaceState(null, "", url);
}

/** Never waits for ever, and fails with a message that names the cause. */
export async function call<Name extends keyof Api>(
  name: Name,
  input: Api[Name][0],
  cancelled?: AbortSignal,
): Promise<Api[Name][1]> {
  const [method, path] = name.split(" ");
  const query = Object.entries(input).filter(([, value]) => value !== undefined && value !== "");
  const token = localStorage.getItem(base);
  const seconds = PATIENCE[name] ?? USUAL_PATIENCE;
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), seconds * 1_000);
  let [response, text]: [Response?, string?] = [];
  try {
    response = await fetch(method === "GET" ? `${base}${path}?${new URLSearchParams(query)}` : base + path, {
      method,
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
      body: method === "GET" ? undefined : JSON.stringify(input),
      // A proxy that wants a new sign-in redirects, often to another site.
      redirect: "manual",
      signal: AbortSignal.any(cancelled ? [late.signal, cancelled] : [late.signal]),
    });
    text = await response.text();
  } catch {
    const cause = cancelled?.aborted
      ? "You stopped waiting."
      : late.signal.aborted
        ? `The server did not answer within ${seconds} seconds.`
        : "The server cannot be reached.";
    const changes = method === "POST" && !HARMLESS.includes(name);
    throw new CallError(changes ? `${cause} It may have been done all the same.` : cause);
  } finally {
    clearTimeout(timer);
  }
  const body = await new Response(text).json().catch(() => undefined);
  if (response.ok && body) return body;
  if (response.status === 401 || response.type === "opaqueredirect")
    throw new CallError(body?.error ?? "You are not signed in.", body?.wants ?? "sign-in");
  throw new CallError(body?.error ?? `The server gave an unexpected answer (${response.status}).`);
}
