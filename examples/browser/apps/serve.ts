import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { MockService } from "@ac4a/testing";
import { serve } from "@hono/node-server";
import { Hono } from "hono";

const STYLE = `body { font: 16px/1.5 sans-serif; max-width: 44rem; margin: 2rem auto }
nav a, li > * { margin-right: 0.75rem }
li { margin: 0.5rem 0 }
li form { display: inline }
iframe { width: 100%; height: 11rem; border: 1px solid #ccc }
.board { display: grid; grid-template-columns: repeat(3, 3rem); gap: 2px }
.board button { height: 3rem }`;

/** An app with a style sheet and a strict content security policy. */
export function webApp(): Hono {
  return new Hono()
    .use((context, next) => {
      context.header("content-security-policy", "default-src 'self'; require-trusted-types-for 'script'");
      return next();
    })
    .get("/assets/style.css", (context) => context.body(STYLE, 200, { "content-type": "text/css" }));
}

/** Calls one of the mock APIs, which hold all the data and logic. */
export function callApi(api: MockService, method: string, path: string, body?: string): Promise<Response> {
  return api.fetch(new Request(api.origin + path, { method, body: body || undefined }));
}

/** Serves an app on loopback. */
export async function listen({ fetch }: Hono) {
  const server = serve({ fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false }) as Server;
  await once(server, "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    [Symbol.dispose]() {
      server.close().closeAllConnections();
    },
  };
}
