import { type Catalog, ConfigError, quote } from "@ac4a/core";
import type { Page, Request } from "playwright-core";
import { type LaunchOptions, launch } from "../launch.ts";
import { originOf } from "../observer.ts";
import { shieldScript } from "../page/script.ts";
import { survey } from "../page/survey.ts";
import { untilSettled } from "../turn/settle.ts";
import { Unreadable } from "./element.ts";
import { Mapping } from "./mapping.ts";

export interface CheckOptions extends LaunchOptions {
  readonly catalog: Catalog;
  /** Drafts are accepted here. */
  readonly sites: readonly unknown[];
}

/** How a mapping fits a page. Its texts may come from the page. */
export interface SiteReport {
  /** There are no problems. */
  readonly ok: boolean;
  readonly url: string;
  /** The URL patterns that map it, if any do. */
  readonly page: string | undefined;
  readonly selectors: readonly {
    readonly selector: string;
    readonly kind: "anchor" | "region" | "element";
    readonly matches: number;
    /** The first few. */
    readonly needs: readonly string[];
  }[];
  /** Interactive elements that no entry with `use` covers. */
  readonly unmapped: readonly { readonly selector: string; readonly text: string }[];
  /** What the page sent while it loaded, without queries. One with no route would be refused. */
  readonly requests: readonly { readonly request: string; readonly route: string | undefined }[];
  readonly problems: readonly string[];
}

const LISTED = 5;

/** A request or a WebSocket of a page. */
interface Sent {
  readonly method: string;
  readonly url: string;
  readonly opensPage: boolean;
  /** As Playwright names it, such as `script`. */
  readonly type: string;
}

/** Opens a page as a person would, under no grants, and reports how the mappings fit it. */
export async function checkSite(
  url: string,
  { catalog, sites, ...options }: CheckOptions,
): Promise<SiteReport> {
  const mapping = new Mapping(catalog, sites, { drafts: true });
  return visit(url, mapping, options, (page, requests) => report(mapping, page, requests));
}

export async function visit<T>(
  url: string,
  mapping: Mapping,
  options: LaunchOptions,
  read: (page: Page, requests: readonly Sent[]) => Promise<T>,
): Promise<T> {
  checkUrl(url);
  await using context = await launch(options);
  await context.addInitScript(shieldScript(mapping.plans));
  const page = await context.newPage();
  const requests: Sent[] = [];
  page.on("websocket", (socket) =>
    requests.push({ method: "GET", url: socket.url(), opensPage: false, type: "websocket" }),
  );
  context.on("request", (request) => {
    if (!/^https?:/.test(request.url())) return;
    requests.push({
      method: request.method(),
      url: request.url(),
      opensPage: opens(page, request),
      type: request.resourceType(),
    });
  });
  await untilSettled(page, () => page.goto(url)).catch((cause) => notOpened(url, cause));
  return await read(page, requests);
}

export function checkUrl(url: string): void {
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? ""))
    throw new ConfigError(`Expected an http or https URL, but got ${quote(url)}.`);
}

export function notOpened(url: string, cause: unknown): never {
  const reason = /net::\w+|Timeout/.exec(String(cause))?.[0] ?? "it is no page";
  throw new ConfigError(`${url} did not open: ${reason}.`, { cause });
}

function opens(page: Page, request: Request): boolean {
  try {
    return request.isNavigationRequest() && request.frame() === page.mainFrame();
  } catch {
    // A popup's first request has no frame yet.
    return false;
  }
}

async function report(mapping: Mapping, page: Page, sent: readonly Sent[]): Promise<SiteReport> {
  const problems = new Set<string>();
  const selectors: SiteReport["selectors"][number][] = [];
  const unmapped: SiteReport["unmapped"][number][] = [];
  let patterns: string | undefined;
  for (const frame of page.frames()) {
    const origin = await originOf(frame);
    if (!origin) continue;
    const found = await frame.evaluate(survey);
    const isMain = frame === page.mainFrame();
    if (isMain) patterns = found.pages.join(", ") || undefined;
    // The guard would not load such a frame, which its request's line says.
    else if (!found.pages.length) continue;
    const matchesNothing = found.selectors.length > 0 && found.selectors.every(({ matches }) => !matches);
    if (
      isMain &&
      found.asksForPassword &&
      (found.problem || !found.selectors.some(({ kind, matches }) => kind === "element" && matches))
    )
      problems.add("The page asks for a password, so the browser seems to be signed out.");
    if (found.problem) problems.add(found.problem);
    else if (isMain && matchesNothing)
      problems.add("No selector of the mapping matches, so nothing on this page is guarded.");
    if (found.strays)
      problems.add(`No entry maps ${found.strays} of the regions' children, so they stay hidden.`);
    unmapped.push(...found.unmapped);
    for (const { purposes, keys, ...selector } of found.selectors) {
      const needs = new Set<string>();
      for (const [key, purpose] of keys.flatMap((key) => purposes.map((each) => [key, each] as const))) {
        try {
          for (const need of await mapping.needs(purpose, key, origin, {}))
            if (needs.size < 3) needs.add(String(need));
        } catch (error) {
          if (!(error instanceof Unreadable)) throw error;
          if (purpose === "see" || !error.isInput) problems.add(error.message);
        }
      }
      selectors.push({ ...selector, needs: [...needs] });
    }
  }

  const needed = new Set<string>();
  const requests = new Map<string, string | undefined>();
  for (const request of sent) {
    const call = await mapping.routes.route({ ...request, headers: new Headers() });
    requests.set(lineOf(request), call.mapped ? call.tool : undefined);
    if (call.mapped) continue;
    if (request.opensPage) problems.add(`No route maps ${lineOf(request)}, so the page would not open.`);
    else if (isNeeded(request, page.url())) needed.add(lineOf(request));
  }
  for (const line of [...needed].slice(0, LISTED))
    problems.add(`No route maps ${line}, which the page needs.`);
  if (needed.size > LISTED)
    problems.add(`No route maps ${needed.size - LISTED} more requests that the page needs.`);
  return {
    ok: !problems.size,
    url: page.url(),
    page: patterns,
    selectors,
    unmapped,
    requests: [...requests].map(([request, route]) => ({ request, route })),
    problems: [...problems],
  };
}

/** A page works without its pictures, and without other sites' trackers. */
function isNeeded({ url, type }: Sent, page: string): boolean {
  const [host = "", own = ""] = [url, page].map((each) => new URL(each).hostname.replace(/^www\./, ""));
  const isOwn = `.${host}`.endsWith(`.${own}`) || `.${own}`.endsWith(`.${host}`);
  return isOwn && /^(document|script|stylesheet|fetch|xhr|eventsource|websocket)$/.test(type);
}

export function lineOf({ method, url }: Pick<Sent, "method" | "url">): string {
  return `${method} ${url.replace(/[?#].*/s, "")}`;
}
