import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

const GREETED = Buffer.from([5, 0]);
const CONNECTED = Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
const TLS_HANDSHAKE = 0x16;

export interface Proxy {
  readonly url: string;
  /** Cuts every connection at once. */
  close(): void;
}

/** Whether the browser may connect to `host:port`, and whether it means to speak TLS there. */
export type Permit = (authority: string, isSecure: boolean) => boolean | Promise<boolean>;

/** A SOCKS5 proxy on loopback. It is the browser's only way out, so nothing leaves once this process is gone. */
export async function startProxy(permit: Permit): Promise<Proxy> {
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
    if (!(await permit(authority, first[0] === TLS_HANDSHAKE)) || client.destroyed)
      throw new Error("Refused.");
    const server = track(connect({ host, port, noDelay: true }));
    server.write(first);
    client.on("close", () => server.destroy());
    server.on("error", () => client.resetAndDestroy());
    client.pipe(server).pipe(client);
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

async function take(socket: Socket, count: number): Promise<Buffer> {
  for (;;) {
    const bytes: Buffer | null = socket.read(count);
    if (bytes?.length === count) return bytes;
    if (bytes || socket.destroyed) throw new Error("The connection ended early.");
    await once(socket, "readable");
  }
}
