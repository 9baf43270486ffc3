import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Request } from "playwright-core";
import type { Shielded } from "../page/script.ts";
import { isSharedWorker } from "../shared-workers.ts";
import { within } from "../within.ts";
import { Decisions } from "./decisions.ts";

/** A page is at rest once it has had no request for this long. */
const QUIET = 100;
/** A page that polls is never at rest. */
const LONGEST = 5_000;
const ENDLESS = ["eventsource", "media", "websocket"];

/** Runs an action, and waits for the held events, the decisions, the requests and the navigation that it leads to. */
export async function untilSettled(
  page: Page,
  action: () => unknown,
  decisions = new Decisions(0),
): Promise<void> {
  const running = new Set<Request>();
  let latest = 0;
  const start = (request: Request) => {
    if (!ENDLESS.includes(request.resourceType())) running.add(request);
  };
  const finish = (request: Request) => {
    if (running.delete(request)) latest = Date.now();
  };
  const last = Date.now() + decisions.patience + LONGEST;
  const isWaiting = () => decisions.isWaiting && Date.now() < last;
  async function inFrames(method: "act" | "settle"): Promise<void> {
    const frames = page.frames().filter((frame) => frame.url());
    const all = Promise.allSettled(
      frames.map((frame) => frame.evaluate((name) => (window as unknown as Shielded).__ac4a[name](), method)),
    );
    while (!(await within(LONGEST, all)) && isWaiting());
  }
  const context = page.context();
  const isBusy = () =>
    decisions.isBusy || [...running].some((request) => !isSharedWorker(context, request.url()));
  context.on("request", start).on("requestfinished", finish).on("requestfailed", finish);
  try {
    await inFrames("act");
    await action();
    latest = Date.now();
    await inFrames("settle");
    for (let deadline = Date.now() + LONGEST; Date.now() < deadline && !page.isClosed(); ) {
      await sleep(QUIET / 10);
      if (isWaiting()) deadline = Date.now() + LONGEST;
      if (isBusy() || Date.now() - latest < QUIET) continue;
      const before = latest;
      await inFrames("settle");
      if (!isBusy() && latest === before) break;
    }
  } finally {
    context.off("request", start).off("requestfinished", finish).off("requestfailed", finish);
    if (decisions.isWaiting) decisions.abandon();
  }
}
