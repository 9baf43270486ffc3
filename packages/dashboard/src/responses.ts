import { loadPage } from "./bundled-page.ts";

const HEADERS = {
  "cache-control": "no-store",
  "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

export function json(body: unknown, status = 200): Response {
  return Response.json(body, { status, headers: HEADERS });
}

export function fail(status: number, error: string): Response {
  return json({ error }, status);
}

/** It holds no data. */
export async function page(status = 200): Promise<Response> {
  const { html, policy } = await loadPage();
  return new Response(html, {
    status,
    headers: { ...HEADERS, "content-security-policy": policy, "content-type": "text/html; charset=utf-8" },
  });
}
