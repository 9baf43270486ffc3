import { SpecError } from "../errors.ts";
import type { Admission } from "../guard/admission.ts";
import type { Thread } from "../guard/thread.ts";
import { LIMITS } from "../limits.ts";
import type { Catalog } from "../resources/parse.ts";
import { bytesOf, leastSize } from "./request-bytes.ts";
import { type HttpRequest, type RoutedCall, type Routes, RouteTable } from "./route-table.ts";

const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_HOPS = 20;
const CREDENTIALS = ["authorization", "cookie", "proxy-authorization"];
const ABOUT_THE_BODY = [
  "content-encoding",
  "content-language",
  "content-length",
  "content-location",
  "content-type",
];

const tables = new WeakMap<Routes, { catalog: Catalog; table: RouteTable }>();

/**
 * A `fetch` that admits every request and redirect hop as a call of the thread. It rejects with `DeniedError`
 * for one that is not permitted or that no route maps.
 *
 * @example
 * const fetch = guardFetch(thread, { "DELETE https://api.test/games/:id": "write Game:GameId($id)" });
 */
export function guardFetch(
  thread: Thread,
  routes: Routes,
  options: { readonly fetch?: typeof fetch } = {},
): typeof fetch {
  const { catalog } = thread;
  const known = tables.get(routes);
  const table = known?.catalog === catalog ? known.table : new RouteTable(catalog, routes);
  tables.set(routes, { catalog, table });
  // Taken now, so that the result can itself be installed as the global fetch.
  const send = options.fetch ?? globalThis.fetch;

  return async (input, init) => {
    // A Request copies its body, so one that is known to be too large is left out.
    const size = leastSize(init?.body);
    const first = new Request(input, size > LIMITS.requestBody ? { ...init, body: "" } : init);
    const { signal, redirect } = first;
    // Not the signal of `first` unless there is one to follow: passing any on makes a request much slower.
    const settings = input instanceof Request ? { ...init, ...settingsOf(first) } : init;
    const admit = ({ tool, args, signature }: RoutedCall) => thread.admit(tool, args, { signature, signal });
    const body = await bytesOf(first, size).catch(async (error) => {
      if (error instanceof SpecError) await admit(table.refusal(first.method, new URL(first.url), error));
      throw error;
    });
    let request: HttpRequest = { method: first.method, url: first.url, headers: first.headers, body };
    for (let hops = 0; hops <= MOST_HOPS; hops++) {
      const call = await table.route(request);
      const admission = await admit(call);
      const { url, ...parts } = request;
      let response: Response;
      try {
        response = await send(url, { ...settings, ...parts, redirect: "manual" });
        if (response.ok) response = await filtered(call, admission, response);
      } catch (error) {
        await admission.failed();
        throw error;
      }
      await (response.status < 400 ? admission.done() : admission.failed());
      const location = REDIRECTS.includes(response.status) ? response.headers.get("location") : null;
      if (location === null || redirect === "manual") {
        return hops ? Object.defineProperty(response, "redirected", { value: true }) : response;
      }
      response.body?.cancel().catch(() => {});
      if (redirect === "error") break;
      request = follow(request, response.status, location);
    }
    throw new TypeError(redirect === "error" ? "The response is a redirect." : "Too many redirects.");
  };
}

function settingsOf({ cache, credentials, integrity, keepalive, referrer, referrerPolicy, signal }: Request) {
  return { cache, credentials, integrity, keepalive, referrer, referrerPolicy, signal };
}

async function filtered(call: RoutedCall, admission: Admission, response: Response): Promise<Response> {
  if (!admission.hasItems || !response.body) return response;
  const { json, withheld } = await call.filter(admission, await response.text());
  const headers = new Headers(response.headers);
  for (const name of ["content-encoding", "content-length", "etag"]) headers.delete(name);
  headers.set("ac4a-withheld", String(withheld));
  const { status, statusText, url } = response;
  return Object.defineProperty(new Response(json, { status, statusText, headers }), "url", { value: url });
}

/** The next hop, as the Fetch standard makes it. */
function follow(
  { method, url, headers: sent, body }: HttpRequest,
  status: number,
  location: string,
): HttpRequest {
  const next = new URL(location, url);
  const headers = new Headers(sent);
  if (next.origin !== new URL(url).origin) for (const name of CREDENTIALS) headers.delete(name);
  const becomesGet = status === 303 ? method !== "HEAD" : status < 303 && method === "POST";
  if (becomesGet) for (const name of ABOUT_THE_BODY) headers.delete(name);
  return {
    method: becomesGet ? "GET" : method,
    url: next.href,
    headers,
    body: becomesGet ? undefined : body,
  };
}
