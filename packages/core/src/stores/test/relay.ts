import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";

/** A network between a test and its own server, which fails on demand. */
export async function startRelay(serverPort: number) {
  const sockets = new Set<Socket>();
  const relay = {
    port: 0,
    /** How often a client has spoken after the server did. */
    roundTrips: 0,
    /** Nothing gets through, and no connection is told. */
    silent: false,
    /** The next message with this text reaches the server, and the connection breaks instead of the answer. */
    loseAnswerTo: undefined as string | undefined,
  };
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ port: serverPort, host: "127.0.0.1", noDelay: true });
    let [answered, doomed] = [true, false];
    client.on("data", (data) => {
      if (answered) relay.roundTrips++;
      answered = false;
      if (relay.loseAnswerTo && data.includes(relay.loseAnswerTo))
        [doomed, relay.loseAnswerTo] = [true, undefined];
      if (!relay.silent) upstream.write(data);
    });
    upstream.on("data", (data) => {
      answered = true;
      if (doomed) client.destroy();
      else if (!relay.silent) client.write(data);
    });
    for (const socket of [client, upstream]) {
      sockets.add(socket);
      socket.on("error", () => {}).on("close", () => (socket === client ? upstream : client).destroy());
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  relay.port = (server.address() as AddressInfo).port;
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return relay;
}
