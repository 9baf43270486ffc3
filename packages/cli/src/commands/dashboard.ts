import { optionalPeer } from "../optional-peer.ts";
import { type Operator, operatorOf, type Session } from "../session.ts";

export async function dashboard(session: Session, flags: Operator & { readonly port: number }) {
  const { serveDashboard } = await optionalPeer("@ac4a/dashboard", () => import("@ac4a/dashboard/node"));
  const server = await serveDashboard(await session.guard(), { port: flags.port, viewer: operatorOf(flags) });
  const stopped = session.host.interrupted();
  session.terminal.result({ url: server.url }, () => [server.url]);
  session.terminal.note("Whoever has this address can grant. Press Ctrl-C to stop.");
  await stopped;
  await server.close();
}
