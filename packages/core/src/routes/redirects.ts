// What `fetch` does when it follows redirects itself, as the Fetch standard has it.
import { sha256, sha384, sha512 } from "@noble/hashes/sha2.js";
import type { HttpRequest } from "./route-table.ts";

export const MOST_HOPS = 20;

const REDIRECTS = [301, 302, 303, 307, 308];
const CREDENTIALS = ["authorization", "cookie", "proxy-authorization", "host"];
const ABOUT_THE_BODY = [
  "content-encoding",
  "content-language",
  "content-length",
  "content-location",
  "content-type",
];

/** As `fetch` rejects. */
export function fetchFailed(cause: string): TypeError {
  return new TypeError("fetch failed", { cause: new Error(cause) });
}

/** Where a response redirects to, if it does. A header's characters are bytes, and servers send UTF-8 in this one. */
export function locationOf({ status, headers }: Response): string | undefined {
  const location = REDIRECTS.includes(status) ? headers.get("location") : null;
  if (location === null) return undefined;
  return new TextDecoder().decode(Uint8Array.from(location, (byte) => byte.charCodeAt(0)));
}

export function follow(
  { method, url, headers: sent, body }: HttpRequest,
  status: number,
  location: string,
): HttpRequest {
  const next = URL.parse(location, url);
  if (!next) throw fetchFailed("Invalid URL");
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

/** It is the last response that must have the digest. Only the strongest algorithm that is named counts. */
export async function checkIntegrity(response: Response, integrity: string): Promise<void> {
  const named = [...integrity.matchAll(/(?<!\S)(sha(?:256|384|512))-([\w+/-]*)/gi)];
  for (const [name, hash] of Object.entries({ sha512, sha384, sha256 })) {
    const expected = named.filter(([, algorithm]) => algorithm?.toLowerCase() === name);
    if (!expected.length) continue;
    const body = new Uint8Array(await response.clone().arrayBuffer());
    const actual = btoa(String.fromCharCode(...hash(body))).replaceAll("=", "");
    if (expected.some(([, , value]) => value?.replaceAll("-", "+").replaceAll("_", "/") === actual)) return;
    throw fetchFailed("integrity mismatch");
  }
}

/** Gives a response, and its clones, what only `fetch` can set. */
export function marked(response: Response, url: string, redirected: boolean): Response {
  const clone = response.clone.bind(response);
  return Object.defineProperties(response, {
    url: { value: url, configurable: true },
    redirected: { value: redirected, configurable: true },
    clone: { value: () => marked(clone(), url, redirected), configurable: true },
  });
}
