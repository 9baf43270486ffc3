import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { ConfigError, checkOptions, type Guard } from "@ac4a/core";
import { getRequestListener } from "@hono/node-server";
import { timingSafeEqual } from "hono/utils/buffer";
import { createDashboard } from "./handler.ts";
import { fail, json, page } from "./responses.ts";
import { checkViewer, type Viewer } from "./viewer.ts";

/** With any port, since a tunnel may change it. Another name is a site that has pointed itself at this machine. */
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export interface ServeOptions {
  /** Default 0, which picks a free one. */
  readonly port?: number;
  /** Whoever has the token. By default the user who is logged in, with no roles, managing all principals. */
  readonly viewer?: Partial<Viewer>;
}

export interface DashboardServer extends AsyncDisposable {
  /** The address to open, with its token. */
  readonly url: string;
  /** Stops serving. The guard stays open. */
  close(): Promise<void>;
}

/**
 * Serves the dashboard on loopback, to whoever has a random token.
 *
 * @example
 * const { url } = await serveDashboard(guard, { port: 4400 });
 */
export async function serveDashboard(guard: Guard, options: ServeOptions = {}): Promise<DashboardServer> {
  checkOptions("serveDashboard", options, ["port", "viewer"]);
  const { port = 0, viewer: given = {} } = options;
  checkOptions("serveDashboard: viewer", given, ["id", "roles", "principals", "groups", "mayGrant"]);
  if (!(Number.isInteger(port) && port >= 0 && port <= 65_535)) {
    throw new ConfigError("The port must be a whole number from 0 to 65535.");
  }
  const id = given.id ?? (process.env.USER || process.env.USERNAME || "operator");
  const viewer = checkViewer({ principals: given.groups ? [] : "all", ...given, id });
  const token = randomBytes(24).toString("base64url");
  const dashboard = createDashboard(guard, { authenticate: () => viewer });

  async function respond(request: Request): Promise<Response> {
    if (!LOOPBACK.test(request.headers.get("host") ?? "")) return fail(403, "Open this at 127.0.0.1.");
    const { pathname, searchParams } = new URL(request.url);
    if (pathname === "/") return page();
    // Not a cookie, which a browser would also send to every other server on this machine.
    const bearer = /^Bearer (.+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
    if (await timingSafeEqual(token, bearer ?? searchParams.get("token") ?? "")) return dashboard(request);
    const error = "Open the address that was printed when the dashboard started, with its token.";
    return json({ error, wants: "token" }, 401);
  }

  const server = createServer(getRequestListener(respond, { overrideGlobalObjects: false }));
  await once(server.listen(port, "127.0.0.1"), "listening").catch((cause: NodeJS.ErrnoException) => {
    const why = cause.code === "EADDRINUSE" ? "is in use" : `cannot be used (${cause.code})`;
    throw new ConfigError(`Port ${port} ${why}. Choose another, or 0 for a free one.`, { cause });
  });

  function close(): Promise<void> {
    return new Promise((resolve) => server.close(() => resolve()).closeAllConnections());
  }
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`;
  return { url, close, [Symbol.asyncDispose]: close };
}
