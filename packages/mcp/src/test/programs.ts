import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { getRequestListener } from "@hono/node-server";
import { onTestFinished } from "vitest";

/** How to start one of the protocol's official packages. */
export function official(name: string, ...args: string[]) {
  const program = new URL(`../../node_modules/@modelcontextprotocol/${name}/dist/index.js`, import.meta.url);
  return { command: process.execPath, args: [fileURLToPath(program), ...args] };
}

/** Serves a handler on loopback until the test ends, and gives its URL. */
export async function serve(handler: (request: Request) => Promise<Response>): Promise<string> {
  const server = createServer(getRequestListener(handler, { overrideGlobalObjects: false })).listen(
    0,
    "127.0.0.1",
  );
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
}
