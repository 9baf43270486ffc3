import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { AddressInfo, Socket } from "node:net";
import { createGuard, decimal, defineApp, type GuardOptions, memoryStore, text } from "@ac4a/core";
import { onTestFinished } from "vitest";
import { type WebSocket, WebSocketServer } from "ws";
import type { BrowserOptions, MappedPage, Site } from "../index.ts";
import { guardedAgent } from "./agent.ts";

const Docs = defineApp("Docs", {
  actions: ["read", "write"],
  resources: { Doc: text(), Amount: decimal() },
});

export type Files = Record<string, string | ((response: ServerResponse) => void)>;

const TYPES: Record<string, string> = { js: "text/javascript", json: "application/json" };

function selfSigned() {
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -keyout - -subj /CN=test";
  const pem = execFileSync("openssl", request.split(" "), { stdio: "pipe" });
  return { key: pem, cert: pem };
}

/** A server on loopback. A path with no file answers "ok", and any WebSocket is accepted. */
export async function serve(files: Files = {}, { secure = false } = {}) {
  const requests: string[] = [];
  const sockets = new Set<Socket>();
  const server = secure ? createSecureServer(selfSigned()) : createServer();
  server.on("request", (request, response) => {
    const [path = ""] = (request.url ?? "").split("?");
    if (path !== "/favicon.ico") requests.push(`${request.method} ${path}`);
    const file = files[path] ?? "ok";
    if (typeof file === "function") return file(response);
    const type = TYPES[path.split(".").at(-1) ?? ""];
    response.writeHead(200, {
      "content-type": type ?? "text/html; charset=utf-8",
      "access-control-allow-origin": "*",
      "access-control-allow-methods": "*",
    });
    response.end(type ? file : `<!doctype html>${file}`);
  });
  server.on("connection", (socket) => sockets.add(socket.on("error", () => {})));
  const messages: string[] = [];
  const peers: WebSocket[] = [];
  new WebSocketServer({ server }).on("connection", (peer, { url }) => {
    requests.push(`WS ${url}`);
    peers.push(peer.on("error", () => {}).on("message", (message) => messages.push(String(message))));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return {
    origin: `${secure ? "https" : "http"}://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    sockets,
    peers,
    messages,
    files,
  };
}

export const redirect =
  (location: string, status = 302) =>
  (response: ServerResponse) =>
    void response.writeHead(status, { location }).end();

export function docsGuard(options: Partial<GuardOptions> = {}) {
  return createGuard({ apps: [Docs], tools: {}, store: memoryStore(), mode: "skip", ...options });
}

interface Scene {
  readonly files: Files;
  /** By method and path, or by a whole key. */
  readonly routes?: Site["routes"];
  /** The mapping of every page. */
  readonly page?: MappedPage;
  /** In its place, pages by path. */
  readonly pages?: Site["pages"];
  readonly guard?: Partial<GuardOptions>;
  readonly browser?: Partial<BrowserOptions>;
  readonly secure?: boolean;
}

/** A site whose pages anyone may open, and Ann's guarded agent. */
export async function stage({
  files,
  routes = {},
  page = {},
  pages,
  guard: options,
  browser,
  secure,
}: Scene) {
  const server = await serve(files, { secure });
  const placed = Object.entries({ "GET /*": [], ...routes }).map(([key, route]) => [
    key.replace(" /", ` ${server.origin}/`).replace("ws://HERE", server.origin.replace("http", "ws")),
    route,
  ]);
  const mapped = Object.entries(pages ?? { "/*": page }).map(([path, each]) => [server.origin + path, each]);
  const site = { name: "Docs", routes: Object.fromEntries(placed), pages: Object.fromEntries(mapped) };
  const guard = docsGuard(options);
  const thread = guard.thread("ann", "chat-1");
  return {
    ...server,
    guard,
    thread,
    agent: await guardedAgent(thread, [site], { ignoreHTTPSErrors: secure, ...browser }),
  };
}

export const id = { id: { closest: "[data-id]", attribute: "data-id" } };

/** Each `.doc` needs to be readable, by its `data-id`. */
export const DOC = { selector: ".doc", values: id, see: "read Docs:Doc($id)" };
