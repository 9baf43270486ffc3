/** Longer than the server takes over anything. */
const LIMIT_MS = 120_000;

/** `fetch`, with a time limit and errors that a person can read. */
export const request: typeof fetch = async (url, init) => {
  const signal = AbortSignal.any([AbortSignal.timeout(LIMIT_MS), ...(init?.signal ? [init.signal] : [])]);
  const response = await fetch(url, { ...init, signal }).catch(() => undefined);
  if (!response) throw new Error("The server cannot be reached.");
  if (response.ok) return response;
  throw new Error(response.status < 500 ? await response.text() : `The server failed (${response.status}).`);
};

export function post(url: string, body: unknown, signal?: AbortSignal): Promise<Response> {
  return request(url, { method: "POST", body: JSON.stringify(body), signal });
}
