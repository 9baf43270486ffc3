import { join } from "node:path";
import type { MockService } from "@ac4a/testing";
import type { Hono } from "hono";
import { build } from "rolldown";
import { callApi, webApp } from "./serve.ts";

const SHELL = `<!doctype html><html lang="en"><title>Trips</title>
<link rel="stylesheet" href="/assets/style.css"><div id="app"></div><script src="/assets/app.js"></script></html>`;

let bundle: Promise<string> | undefined;

async function compile(): Promise<string> {
  const { output } = await build({
    input: join(import.meta.dirname, "trip-page.ts"),
    platform: "browser",
    transform: { define: { "process.env.NODE_ENV": '"production"' } },
    output: { format: "iife" },
    write: false,
  });
  return output[0].code;
}

/** A calendar with flight booking and payment, in React. `/api` is the three mock APIs. */
export async function tripApp(apis: Record<"calendar" | "flights" | "wallet", MockService>): Promise<Hono> {
  bundle ??= compile();
  const script = await bundle;
  const { calendar, flights, wallet } = apis;
  const app = webApp();
  for (const [name, api] of Object.entries({ events: calendar, flights, bookings: flights, cards: wallet })) {
    app.all(`/api/${name}/*`, async ({ req }) => {
      const { pathname, search } = new URL(req.url);
      return callApi(api, req.method, pathname.slice("/api".length) + search, await req.text());
    });
  }
  return app
    .get("/assets/app.js", (context) => context.body(script, 200, { "content-type": "text/javascript" }))
    .get("/book", (context) =>
      context.redirect(`/checkout/${encodeURIComponent(context.req.query("flight") ?? "")}`),
    )
    .get("/*", (context) => context.html(SHELL));
}
