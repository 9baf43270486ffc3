import { checkOptions, type Thread } from "@ac4a/core";
import type { BrowserContext, Frame, Page } from "playwright-core";
import { LAUNCH_OPTIONS, type LaunchOptions } from "./launch.ts";
import { Ledger } from "./ledger.ts";
import { explain } from "./network/refusal.ts";
import { RequestGuard } from "./network/requests.ts";
import { startBrowser } from "./network/start-browser.ts";
import { Observer, originOf } from "./observer.ts";
import { oneAtATime } from "./one-at-a-time.ts";
import { PRESS, shieldScript } from "./page/script.ts";
import { untilSettled } from "./settle.ts";
import { Unreadable } from "./site/element.ts";
import { Mapping } from "./site/mapping.ts";
import type { Site } from "./site/schema.ts";

export interface BrowserOptions extends LaunchOptions {
  readonly sites: readonly Site[];
}

type Look<T> = () => T | Promise<T>;

/** A Chromium that acts for one thread. */
export interface GuardedBrowser extends AsyncDisposable {
  /** For your own code. It can read what is hidden, so never hand it to a model. */
  readonly context: BrowserContext;
  /**
   * Decides what the page shows now, records that as read, and runs `look`, which takes a screenshot or a
   * snapshot. It throws `StaleMappingError` if the mapping does not fit.
   */
  observe<T>(page: Page, look: Look<T>): Promise<T>;
  /** Runs an action, waits for what it leads to, and observes. A need that recurs along the way counts once. */
  perform<T>(page: Page, action: () => unknown, look: Look<T>): Promise<T>;
  /** Asks for a permission that a marker of the latest observation names, and observes if it is given. */
  ask<T>(page: Page, permission: string, look: Look<T>): Promise<T>;
  /** Whether the mapping lets the agent read this of the page. */
  discloses(page: Page, what: "title" | "dialogs"): boolean;
  /** What the agent may read of the page's address, or of another one in that page. */
  addressOf(page: Page, url?: string): string;
  /** Why requests and controls were refused since the last call, for the agent to read. */
  takeNotices(): string[];
  close(): Promise<void>;
}

/**
 * Starts a Chromium whose requests, controls and content are admitted as steps of the thread.
 *
 * @example
 * await using browser = await guardBrowser(guard.thread("ann", "chat-1"), { sites: [calendar] });
 */
export async function guardBrowser(thread: Thread, options: BrowserOptions): Promise<GuardedBrowser> {
  checkOptions("guardBrowser", options, ["sites", ...LAUNCH_OPTIONS]);
  const { sites, ...launchOptions } = options;
  const mapping = new Mapping(thread.catalog, sites);
  const ledger = new Ledger(thread);
  const observer = new Observer(thread, mapping, ledger);
  const { context, close } = await startBrowser(new RequestGuard(thread, mapping, ledger), launchOptions);

  async function press(frame: Frame, key: string): Promise<boolean> {
    try {
      const origin = (await originOf(frame)) ?? "";
      const needs = await mapping.needs("use", key, origin, thread.context);
      await ledger.admitPress({ site: origin, use: needs.map(String) }, needs);
      return true;
    } catch (error) {
      ledger.tell(
        error instanceof Unreadable ? `The control was not used. ${error.message}` : explain(error),
      );
      return false;
    }
  }
  try {
    await context.exposeBinding(PRESS, ({ frame }, key: string) => ledger.track(press(frame, key)));
    await context.addInitScript(shieldScript(mapping.plans));
  } catch (error) {
    await close();
    throw error;
  }

  // One observation must not change the page under another.
  const inOrder = oneAtATime();
  const turn = <T>(page: Page, first: () => Promise<void>, look: Look<T>) =>
    inOrder(() => ledger.inTurn(() => first().then(() => observer.observe(page, look))));

  function discloses(url: string, what: "title" | "dialogs"): boolean {
    const pages = mapping.pagesAt(url);
    return pages.length > 0 && pages.every((each) => each[what]);
  }

  return {
    context,
    observe: (page, look) => inOrder(() => observer.observe(page, look)),
    perform: (page, action, look) => turn(page, () => untilSettled(page, action, () => ledger.isBusy), look),
    ask: (page, permission, look) =>
      turn(page, () => ledger.admitShowing(observer.needsBehind(permission)), look),
    discloses(page, what) {
      // Nothing says which frame a dialog comes from.
      const frames = what === "dialogs" ? page.frames().filter((frame) => /^https?:/.test(frame.url())) : [];
      return [page, ...frames].every((each) => discloses(each.url(), what));
    },
    addressOf(page, url = page.url()) {
      if (!/^https?:/.test(url) || !URL.canParse(url)) return "about:blank";
      // A path often repeats the title, as in /docs/7/merger-plan, and a query may carry anything.
      const { origin, pathname } = new URL(url);
      return origin + (observer.isAllShown(page) || discloses(url, "title") ? pathname : mapping.pathAt(url));
    },
    takeNotices: () => ledger.takeNotices(),
    close,
    [Symbol.asyncDispose]: close,
  };
}
