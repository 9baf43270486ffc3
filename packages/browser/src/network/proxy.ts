import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { Transform } from "node:stream";

const GREETED = Buffer.from([5, 0]);
const CONNECTED = Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
const TLS_HANDSHAKE = 0x16;

export interface Proxy {
  readonly url: string;
  /** Cuts every connection at once. */
  close(): void;
}

/** The browser's wish to reach a server. Nothing has been sent there yet. */
export interface Connection {
  readonly client: Socket;
  readonly host: string;
  readonly port: number;
  /** `host:port` */
  readonly authority: string;
  /** It means to speak TLS. */
  readonly isSecure: boolean;
}

/**
 * A SOCKS5 proxy on loopback. It is the browser's only way out, so nothing leaves once this process is gone.
 * `handle` refuses a connection by throwing.
 */
export async function startProxy(handle: (connection: Connection) => void | Promise<void>): Promise<Proxy> {
  const sockets = new Set<Socket>();
  const track = (socket: Socket) => {
    sockets.add(socket.on("error", () => {}).on("close", () => sockets.delete(socket)));
    return socket;
  };

  async function serve(client: Socket): Promise<void> {
    const [, methods = 0] = await take(client, 2);
    await take(client, methods);
    client.write(GREETED);
    // Chromium always sends the host as a name.
    const [version, command, , kind, length = 0] = await take(client, 5);
    if (version !== 5 || command !== 1 || kind !== 3) throw new Error("Not a connection to a named host.");
    const address = await take(client, length + 2);
    const [host, port] = [address.toString("latin1", 0, length), address.readUInt16BE(length)];
    client.write(CONNECTED);
    const first = await take(client, 1);
    const authority = `${host.includes(":") ? `[${host}]` : host}:${port}`;
    client.unshift(first);
    await handle({ client, host, port, authority, isSecure: first[0] === TLS_HANDSHAKE });
  }

  const listener = createServer({ noDelay: true }, (client) => {
    serve(track(client)).catch(() => client.destroy());
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  return {
    url: `socks5://127.0.0.1:${(listener.address() as AddressInfo).port}`,
    close() {
      listener.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** Passes bytes both ways. `review` runs before each chunk, and cuts the connection by throwing. */
export function tunnel({ client, host, port }: Connection, review?: () => Promise<void>): void {
  if (client.destroyed) return;
  const server = connect({ host, port, noDelay: true });
  client.on("close", () => server.destroy());
  server.on("error", () => client.resetAndDestroy());
  const reviewed = (from: Socket) => {
    if (!review) return from;
    const gate = new Transform({
      transform: (chunk, _, done) => review().then(() => done(null, chunk), done),
    });
    return from.pipe(gate.on("error", () => client.destroy()));
  };
  reviewed(client).pipe(server);
  reviewed(server).pipe(client);
}

async function take(socket: Socket, count: number): Promise<Buffer> {
  for (;;) {
    const bytes: Buffer | null = socket.read(count);
    if (bytes?.length === count) return bytes;
    if (bytes || socket.destroyed) throw new Error("The connection ended early.");
    await once(socket, "readable");
  }
}
