import type { Site } from "./schema.ts";

/** A request or a WebSocket that was seen while a person used a site. */
export interface Exchange {
  /** That of a form's `_method`, if it has one. */
  readonly method: string;
  readonly url: string;
  /** As Playwright names it, such as `script`. */
  readonly type: string;
  /** It gave an HTML document, or is an address that a single-page app went to. */
  readonly isPage?: boolean;
  /** Where its JSON has a list of records. "" is the whole of it. */
  readonly list?: string | undefined;
}

/** Stands where a person must write a permission. It is none, so a mapping that still has it does not load. */
const TODO = "TODO";

const ASSETS = /^(script|stylesheet|image|font|media|manifest)$/;
const ASSET_FOLDER = /^(_next|_nuxt|assets?|static|public|dist|build|vendor|js|css|fonts?|icons?)$/i;
const ID =
  /^\d+$|^[\da-f-]{12,}$|^(?=.*\d)(?=.*[a-z])[\w-]{8,}$|^(?=(?:[a-z]*[A-Z]){3})(?=.*[a-z])[a-zA-Z]{8,}$/;

/** The routes and pages that cover what was seen, and the origins that were left out because they serve no page. */
export function draftSite(name: string, exchanges: readonly Exchange[]): { site: Site; leftOut: string[] } {
  const hosts = exchanges
    .filter(({ isPage }) => isPage)
    .map(({ url }) => new URL(url).hostname.replace(/^www\./, ""));
  const routes = new Map<string, Site["routes"][string]>();
  const pages = new Set<string>();
  const leftOut = new Set<string>();
  for (const exchange of exchanges) {
    const { method, type, isPage, list } = exchange;
    const url = new URL(exchange.url);
    if (!hosts.some((host) => `.${url.hostname}`.endsWith(`.${host}`))) {
      leftOut.add(url.origin);
      continue;
    }
    const pattern = url.origin + pathOf(exchange, url.pathname);
    const key = `${method} ${pattern}`;
    if (isPage) pages.add(pattern);
    if (type === "websocket") routes.set(key, { needs: [], each: TODO, send: TODO });
    else if (!/^(GET|HEAD)$/.test(method)) routes.set(key, TODO);
    else if (list !== undefined) routes.set(key, { needs: [], each: TODO, ...(list && { list }) });
    else if (!routes.has(key)) routes.set(key, []);
  }
  const byAddress = ([a]: [string, unknown], [b]: [string, unknown]) =>
    a.replace(/^(\S+) (.*)/, "$2 $1") < b.replace(/^(\S+) (.*)/, "$2 $1") ? -1 : 1;
  const site = {
    name,
    draft: true,
    routes: Object.fromEntries([...routes].sort(byAddress)),
    pages: Object.fromEntries([...pages].sort().map((pattern) => [pattern, {}])),
  };
  return { site, leftOut: [...leftOut].sort() };
}

/** Only a folder that is named like one of assets gets `*`. Elsewhere a picture may be somebody's data. */
function pathOf({ method, type }: Exchange, path: string): string {
  if (type === "websocket") return "/*";
  const segments = path.split("/").filter(Boolean);
  const folder = segments.slice(0, -1).findIndex((segment) => ASSET_FOLDER.test(segment));
  const isAsset =
    method === "GET" && (ASSETS.test(type) || /\.(ico|png|svg|woff2?)$/.test(path)) && folder >= 0;
  let count = 0;
  const named = (isAsset ? segments.slice(0, folder + 1) : segments).map((segment) =>
    ID.test(segment) || /^:|[*{}]|%(2A|3A|7[BD])/i.test(segment) ? `:id${++count > 1 ? count : ""}` : segment,
  );
  return `/${[...named, ...(isAsset ? ["*"] : [])].join("/")}`;
}

/** The path of the first list of records in a response, up to three levels down. */
export function findList(data: unknown, path: readonly string[] = []): string | undefined {
  if (Array.isArray(data)) return typeof data[0] === "object" && data[0] ? path.join(".") : undefined;
  // What has an id is one record, whatever lists it holds.
  if (typeof data !== "object" || !data || "id" in data || path.length > 2) return undefined;
  for (const [name, value] of Object.entries(data)) {
    const found = name.includes(".") ? undefined : findList(value, [...path, name]);
    if (found !== undefined) return found;
  }
  return undefined;
}
