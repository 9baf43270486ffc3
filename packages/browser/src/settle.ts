import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Request } from "playwright-core";
import type { Shielded } from "./page/script.ts";
import { within } from "./within.ts";

/** A page is at rest once it has had no request for this long. */
const QUIET = 100;
/** A page that polls is never at rest. */
const LONGEST = 5_000;
const ENDLESS = ["eventsource", "media", "websocket"];

/** Runs an action, and waits for the held events, the requests and the navigation that it leads to. */
export async function untilSettled(
  page: Page,
  action: () => unknown,
  isDeciding: () => boolean,
): Promise<void> {
  const running = new Set<Request>();
  let latest = 0;
  const start = (request: Request) => {
    if (!ENDLESS.includes(request.resourceType())) running.add(request);
  };
  const finish = (request: Request) => {
    if (running.delete(request)) latest = Date.now();
  };
  async function inFrames(method: "act" | "settle"): Promise<void> {
    const frames = page.frames().filter((frame) => frame.url());
    const all = Promise.allSettled(
      frames.map((frame) => frame.evaluate((name) => (window as unknown as Shielded).__ac4a[name](), method)),
    );
    // A press may be waiting for a person.
    for (let waits = 0; !(await within(LONGEST, all)) && isDeciding() && waits < 10; ) waits++;
  }
  const context = page.context();
  context.on("request", start).on("requestfinished", finish).on("requestfailed", finish);
  try {
    await inFrames("act");
    await action();
    await inFrames("settle");
    latest = Date.now();
    for (const deadline = latest + LONGEST; Date.now() < deadline && !page.isClosed(); ) {
      await sleep(QUIET / 4);
      if (running.size || isDeciding() || Date.now() - latest < QUIET) continue;
      const before = latest;
      await inFrames("settle");
      if (!running.size && !isDeciding() && latest === before) break;
    }
  } finally {
    context.off("request", start).off("requestfinished", finish).off("requestfailed", finish);
  }
}
