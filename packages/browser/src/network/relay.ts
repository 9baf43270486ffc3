import { createHash, X509Certificate } from "node:crypto";
import { createServer, type IncomingMessage } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { Duplex } from "node:stream";
import { LIMITS } from "@ac4a/core";
import { WebSocket, WebSocketServer } from "ws";
import { oneAtATime } from "../one-at-a-time.ts";
import type { Connection } from "./proxy.ts";

/** Gives what is passed on of a message, if anything. If it throws, the socket is closed. */
export type Check = (message: Buffer) => Promise<Buffer | string | undefined>;

/** What lets the relay stand in for a secure server. */
export interface Identity {
  readonly key: string;
  readonly cert: string;
  /** Of the public key, as Chromium names one that it is to trust. */
  readonly fingerprint: string;
  /** Whether the real server's certificate must be valid. */
  readonly verifies: boolean;
}

const OF_THE_HANDSHAKE = /^(connection|upgrade|sec-websocket-.*)$/;

/** The key never leaves this process's memory, and only one browser trusts it. */
export async function makeIdentity(verifies: boolean): Promise<Identity> {
  const { generate } = await import("selfsigned");
  const { private: key, cert } = await generate([{ name: "commonName", value: "ac4a" }], {
    keyType: "ec",
    algorithm: "sha256",
  });
  const publicKey = new X509Certificate(cert).publicKey.export({ type: "spki", format: "der" });
  return { key, cert, fingerprint: createHash("sha256").update(publicKey).digest("base64"), verifies };
}

/** Ends the browser's WebSocket here and opens another to the server, so that each message can be checked. */
export function relay(
  { client, authority, isSecure }: Connection,
  identity: Identity | undefined,
  checks: { readonly sent: Check; readonly received: Check },
): void {
  const listener = isSecure
    ? createSecureServer({ key: identity?.key, cert: identity?.cert })
    : createServer();
  const cut = () => void client.destroy();
  const maxPayload = LIMITS.requestBody;
  listener.on("request", cut).on("upgrade", (request: IncomingMessage, socket: Duplex, head: Buffer) => {
    socket.on("error", cut);
    try {
      const protocols = request.headers["sec-websocket-protocol"]?.split(/\s*,\s*/) ?? [];
      const server = new WebSocket(
        `${isSecure ? "wss" : "ws"}://${authority}/${request.url?.slice(1)}`,
        protocols,
        {
          headers: Object.fromEntries(
            Object.entries(request.headers).filter(([name]) => !OF_THE_HANDSHAKE.test(name)),
          ),
          rejectUnauthorized: identity?.verifies,
          maxPayload,
        },
      );
      const drop = () => server.terminate();
      client.once("close", drop);
      server.on("error", cut).once("open", () => {
        const handleProtocols = () => server.protocol || false;
        new WebSocketServer({ noServer: true, handleProtocols, maxPayload }).handleUpgrade(
          request,
          socket,
          head,
          (page) => {
            // What the page has sent still goes out after it has gone.
            client.off("close", drop);
            const fail = () => {
              cut();
              drop();
            };
            forward(page.on("error", fail), server, checks.sent, fail);
            forward(server, page, checks.received, fail);
          },
        );
      });
    } catch {
      cut();
    }
  });
  listener.emit("connection", client);
  // TLS takes over the bytes that have been read already. HTTP must be given them.
  if (!isSecure) client.resume();
}

function forward(from: WebSocket, to: WebSocket, check: Check, fail: () => void): void {
  const inOrder = oneAtATime();
  let waiting = 0;
  from.on("message", (message: Buffer, binary) => {
    waiting++;
    from.pause();
    inOrder(async () => {
      const passed = to.readyState === WebSocket.OPEN ? await check(message) : undefined;
      if (passed !== undefined) await new Promise((sent) => to.send(passed, { binary }, sent));
      if (!--waiting) from.resume();
    }).catch(fail);
  });
  from.on("close", (code, reason) => {
    // These two codes say that there was none, and that the connection broke.
    inOrder(() =>
      code === 1006 ? to.terminate() : to.close(code === 1005 ? undefined : code, reason),
    ).catch(fail);
  });
}
