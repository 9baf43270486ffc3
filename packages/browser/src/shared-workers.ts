import type { BrowserContext } from "playwright-core";

const scripts = new WeakMap<BrowserContext, Set<string>>();

/** Playwright reports the request for a shared worker's script, and never its end. Nothing must wait for that. */
export async function watchSharedWorkers(context: BrowserContext): Promise<void> {
  const urls = new Set<string>();
  scripts.set(context, urls);
  const session = await context.browser()?.newBrowserCDPSession();
  session?.on("Target.targetCreated", ({ targetInfo }) => urls.add(targetInfo.url));
  await session?.send("Target.setDiscoverTargets", { discover: true, filter: [{ type: "shared_worker" }] });
}

export function isSharedWorker(context: BrowserContext, url: string): boolean {
  return scripts.get(context)?.has(url) ?? false;
}
