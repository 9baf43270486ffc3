import { ConfigError, checkOptions, type Needs, type Thread } from "@ac4a/core";
import { configure, NeedSource, OuterCalls } from "@ac4a/core/internal";
import type { BrowserContext, Frame, Page } from "playwright-core";
import { LAUNCH_OPTIONS, type LaunchOptions } from "./launch.ts";
import { explain } from "./network/refusal.ts";
import { makeIdentity } from "./network/relay.ts";
import { RequestGuard } from "./network/requests.ts";
import { SocketGuard } from "./network/sockets.ts";
import { startBrowser } from "./network/start-browser.ts";
import { Observer } from "./observer.ts";
import { oneAtATime } from "./one-at-a-time.ts";
import type { ControlView } from "./page/plan.ts";
import { PRESS, shieldScript } from "./page/script.ts";
import { readPress } from "./press.ts";
import { Unreadable } from "./site/element.ts";
import { Mapping } from "./site/mapping.ts";
import type { Site } from "./site/schema.ts";
import { Ledger } from "./turn/ledger.ts";
import { untilSettled } from "./turn/settle.ts";
import { readUpload, type Upload, type UploadNeeds } from "./uploads.ts";

export interface BrowserOptions extends LaunchOptions {
  readonly sites: readonly Site[];
  /** What giving a file to a page needs, such as `"read Files:Path($path)"`. Without it there are no uploads. */
  readonly uploads?: UploadNeeds;
  /** How long an action waits for `onAsk`, in milliseconds. The default is below an MCP client's own limit. */
  readonly answerTimeout?: number;
}

/** `isWaiting` says whether a person is being asked, which may make the action itself time out. */
type Action = (isWaiting: () => boolean) => unknown;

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
  perform<T>(page: Page, action: Action, look: Look<T>): Promise<T>;
  /**
   * Runs the body of a tool, with the name and arguments that the model used, so that its requests can pause the chat.
   * Bodies run one at a time.
   */
  asTool<T>(name: string, args: unknown, body: () => Promise<T>): Promise<T>;
  /** Stops whatever waits for a person's answer, so that it does not happen later. */
  cancel(): void;
  /** Admits and reads a file, for the page's file chooser. It is absent without the option `uploads`. */
  readonly readUpload?: (page: Page, path: string) => Promise<Upload>;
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
  checkOptions("guardBrowser", options, ["sites", "uploads", "answerTimeout", ...LAUNCH_OPTIONS]);
  const { sites, uploads, answerTimeout = 40_000, ...launchOptions } = options;
  if (!(answerTimeout > 0 && answerTimeout < 2 ** 31))
    throw new ConfigError("guardBrowser: answerTimeout is a number of milliseconds.");
  if (uploads) configure("uploads", () => new NeedSource(thread.catalog, uploads as Needs));
  const mapping = new Mapping(thread.catalog, sites);
  const ledger = new Ledger(thread, answerTimeout);
  const observer = new Observer(thread, mapping, ledger);
  const identity = mapping.readsSecureSockets ? await makeIdentity(!options.ignoreHTTPSErrors) : undefined;
  const { context, close } = await startBrowser(
    new RequestGuard(thread, mapping, ledger),
    new SocketGuard(thread, mapping, ledger, identity),
    launchOptions,
  );
  const { decisions } = ledger;
  const outerCalls = new OuterCalls(thread);
  context.once("close", () => {
    decisions.abandon();
    outerCalls[Symbol.dispose]();
  });

  async function press(frame: Frame, view: ControlView): Promise<boolean> {
    try {
      await ledger.admitPress(await readPress(thread, mapping, frame, view));
      return true;
    } catch (error) {
      ledger.refuse(
        error instanceof Unreadable ? `The control was not used. ${error.message}` : explain(error),
      );
      return false;
    }
  }
  try {
    await context.exposeBinding(PRESS, ({ frame }, view: ControlView) => decisions.track(press(frame, view)));
    await context.addInitScript(shieldScript(mapping.plans));
  } catch (error) {
    await close();
    throw error;
  }

  // One observation must not change the page under another.
  const inOrder = oneAtATime();
  const turn = <T>(page: Page, first: () => Promise<void>, look: Look<T>) =>
    inOrder(() => {
      const url = page.url();
      return ledger.inTurn(
        () => page.url() === url,
        () => first().then(() => observer.observe(page, look)),
      );
    });
  const toolsInOrder = oneAtATime();

  function discloses(url: string, what: "title" | "dialogs"): boolean {
    const pages = mapping.pagesAt(url);
    return pages.length > 0 && pages.every((each) => each[what]);
  }

  return {
    context,
    observe: (page, look) => inOrder(() => observer.observe(page, look)),
    perform: (page, action, look) =>
      turn(page, () => untilSettled(page, () => action(() => decisions.isWaiting), decisions), look),
    asTool: (name, args, body) =>
      toolsInOrder(() => {
        ledger.outer = outerCalls.find(name, args);
        return body().finally(() => (ledger.outer = undefined));
      }),
    cancel: () => decisions.abandon(),
    readUpload: uploads ? (page, path) => readUpload(ledger, uploads, page.url(), path) : undefined,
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
    takeNotices: () => ledger.notices.take(),
    close,
    [Symbol.asyncDispose]: close,
  };
}
