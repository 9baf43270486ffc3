import { hash, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Gateway } from "../gateway.ts";
import type { McpCaller } from "../options.ts";

const digest = (text: string) => hash("sha256", text, "buffer");

/** Serves one caller on loopback. Other users of the machine can reach that, so a request must bring the token. */
export async function listen(
  gateway: Gateway,
  caller: McpCaller,
  { port, token }: { port: number; token: string },
) {
  const expected = digest(token);
  const handler = gateway.handler({
    authenticate({ headers }) {
      const given = headers.get("authorization")?.replace(/^bearer +/i, "") ?? "";
      return timingSafeEqual(digest(given), expected) ? caller : undefined;
    },
  });
  const server = createServer(getRequestListener(handler)).listen(port, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`,
    close: () => server.close().closeAllConnections(),
  };
}
