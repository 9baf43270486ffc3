import type { BrowserContext } from "playwright-core";
import { type LaunchOptions, launch } from "../launch.ts";
import { prepareProfile } from "./profile.ts";
import { startProxy } from "./proxy.ts";
import type { RequestGuard } from "./requests.ts";
import type { SocketGuard } from "./sockets.ts";

/** Starts a browser that has no way to the network but through the guard, and ends if it loses the guard. */
export async function startBrowser(
  requests: RequestGuard,
  socketGuard: SocketGuard,
  options: LaunchOptions,
): Promise<{ context: BrowserContext; close(): Promise<void> }> {
  const { userDataDir, release } = prepareProfile(options.userDataDir);
  const web = await startProxy((connection) => requests.serve(connection));
  const sockets = await startProxy((connection) => socketGuard.serve(connection));
  const { identity } = socketGuard;
  let context: BrowserContext | undefined;
  let closing: Promise<void> | undefined;

  // Chromium lets every request go once nobody intercepts, so the ways out are cut first.
  function close(): Promise<void> {
    web.close();
    sockets.close();
    closing ??= Promise.resolve(context?.close()).finally(release);
    return closing;
  }
  try {
    context = await launch({ ...options, userDataDir }, [
      // Chromium sends WebSockets, and nothing else, to the proxy that is listed for no scheme of its own.
      `--proxy-server=http=${web.url};https=${web.url};socks=${sockets.url}`,
      "--proxy-bypass-list=<-loopback>",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--webrtc-ip-handling-policy=disable_non_proxied_udp",
      ...(identity ? [`--ignore-certificate-errors-spki-list=${identity.fingerprint}`] : []),
    ]);
    const session = await context.browser()?.newBrowserCDPSession();
    if (!session) throw new Error("Chromium did not start.");
    const lost = () => void close().catch(() => {});
    session.on("close", lost);
    context.on("close", lost);
    await requests.attach(session);
    return { context, close };
  } catch (error) {
    await close();
    throw error;
  }
}
