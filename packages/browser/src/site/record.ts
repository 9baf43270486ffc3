import { ConfigError } from "@ac4a/core";
import type { BrowserContext, Page, Request, Response } from "playwright-core";
import { type LaunchOptions, launch } from "../launch.ts";
import { within } from "../within.ts";
import { checkUrl, notOpened } from "./check.ts";
import { draftSite, type Exchange, findList } from "./draft.ts";
import type { Site } from "./schema.ts";

export interface RecordOptions extends LaunchOptions {
  /** Uses the site in a person's place. Without it a window opens, and recording ends when that is closed. */
  readonly use?: (page: Page) => Promise<unknown>;
}

export interface Recording {
  /** It has addresses, with parameters in place of ids, and nothing of any query, header or body. */
  readonly site: Site;
  /** The origins that were contacted, but are not the site's own. */
  readonly leftOut: readonly string[];
}

/** Drafts a site's routes and pages from what a person does in it, under no guard and with no model. */
export async function recordSite(url: string, { use, ...options }: RecordOptions = {}): Promise<Recording> {
  checkUrl(url);
  const context = await launch({ headless: use !== undefined, viewport: null, ...options }).catch((cause) => {
    if (!/XServer|X server|\$DISPLAY/i.test(String(cause))) throw cause;
    throw new ConfigError("Recording opens a window, and this machine has no display.", { cause });
  });
  try {
    return draftSite(new URL(url).host, await watchUse(context, url, use));
  } finally {
    // The person may have closed it.
    await context.close().catch(() => {});
  }
}

async function watchUse(
  context: BrowserContext,
  url: string,
  use: RecordOptions["use"],
): Promise<Exchange[]> {
  const exchanges: (Exchange | Promise<Exchange>)[] = [];
  const note = (exchange: Exchange) => void (/^(http|ws)s?:/.test(exchange.url) && exchanges.push(exchange));
  const watch = (page: Page) =>
    page
      .on("websocket", (socket) => note({ method: "GET", url: socket.url(), type: "websocket" }))
      .on("framenavigated", (frame) => {
        if (!frame.parentFrame()) note({ method: "GET", url: frame.url(), type: "document", isPage: true });
      });
  context.pages().forEach(watch);
  context.on("page", watch).on("request", (request) => note(exchangeOf(request)));
  context.on(
    "response",
    (response) => void (/^http/.test(response.url()) && exchanges.push(withContent(response, url))),
  );

  const ended = lastTabClosed(context);
  const page = context.pages()[0] ?? (await context.newPage());
  await page.goto(url, { waitUntil: "commit" }).catch((cause) => notOpened(url, cause));
  await (use ? use(page) : ended);
  // A body may never end, and its request has been noted anyway.
  const read = await Promise.all(exchanges.map((each) => within(2_000, Promise.resolve(each))));
  return read.flatMap((each) => each?.value ?? []);
}

function exchangeOf(request: Request): Exchange {
  const named = request.method() === "POST" && new URLSearchParams(request.postData() ?? "").get("_method");
  const method = named && /^(put|patch|delete)$/i.test(named) ? named.toUpperCase() : request.method();
  return { method, url: request.url(), type: request.resourceType() };
}

async function withContent(response: Response, site: string): Promise<Exchange> {
  const exchange = exchangeOf(response.request());
  const type = response.headers()["content-type"] ?? "";
  // Another site's frame, such as an advertisement, does not make that site this one's.
  if (exchange.type === "document")
    return {
      ...exchange,
      isPage: response.ok() && /html/.test(type) && new URL(site).host === new URL(exchange.url).host,
    };
  const isData = /^(fetch|xhr)$/.test(exchange.type) && /json/.test(type);
  return { ...exchange, list: isData ? await response.json().then(findList, () => undefined) : undefined };
}

/** On macOS Chromium goes on running without a window. */
function lastTabClosed(context: BrowserContext): Promise<void> {
  return new Promise((resolve) => {
    const watch = (page: Page) => page.once("close", () => void (context.pages().length || resolve()));
    context.pages().forEach(watch);
    context.on("page", watch).once("close", () => resolve());
  });
}
