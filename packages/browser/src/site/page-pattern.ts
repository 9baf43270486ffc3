import { ConfigError } from "@ac4a/core";
import type { Address } from "../page/plan.ts";

const PATTERN = /^(https?:\/\/)(\*\.)?([^/\s*?#@]+)(\/[^\s?#]*)?(\?[^\s#]+)?(?:#!?([^\s?#]*))?$/i;
const SEGMENT = /^(:[A-Za-z_]\w*|[^:*{}][^*{}]*)$/;
const REST = /^(:[A-Za-z_]\w*)?\*$/;

export interface PagePattern extends Address {
  /** Fits the origin of any address that the page can have. */
  readonly origin: RegExp;
  /** The path as the pattern has it, such as `/games/:id`. */
  readonly template: string;
  /** Of the path, then of the query, then of the fragment. */
  readonly parameters: readonly string[];
}

/** Reads a key of `pages`, such as `https://app.test/games/:id?tab=:tab` or `https://app.test/#/games/:id`. */
export function compilePattern(where: string, pattern: string): PagePattern {
  if (pattern === "*")
    return { expression: "^https?://.*$", query: [], origin: /^https?:/, template: "/*", parameters: [] };
  const [, scheme = "", subdomains, host, path = "/", search, hash] = PATTERN.exec(pattern) ?? [];
  const mistake = new ConfigError(`${where}: Expected a URL such as "https://app.test/games/:id".`);
  if (!host || !URL.canParse(scheme + host) || /[{}]/.test(pattern)) throw mistake;
  const url = new URL(scheme + host + path + (hash ? `#${hash}` : ""));
  const query = [...new URLSearchParams(search)];
  const [segments = [], route = []] = [url.pathname, url.hash.slice(1)].map((part) =>
    part.split("/").filter(Boolean),
  );
  const expressionOf = (parts: readonly string[]) =>
    parts
      .map((part, at) => {
        if (REST.test(part) && at === parts.length - 1) return part === "*" ? "(?:/.*)?" : "(?:/(.*))?";
        if (!SEGMENT.test(part)) throw mistake;
        return part.startsWith(":") ? "/([^/]+)" : `/${literal(part)}`;
      })
      .join("");
  const origin = `${url.protocol}//${subdomains ? "[^/]+\\." : ""}${literal(url.host)}`;
  const named = [...segments, ...query.map(([, value]) => value), ...route].filter((part) =>
    part.startsWith(":"),
  );
  return {
    expression: `^${origin}${expressionOf(segments)}$`,
    query,
    fragment: hash === undefined ? undefined : `^${expressionOf(route)}$`,
    origin: new RegExp(`^${origin}$`, "i"),
    template: path,
    parameters: named.map((part) => part.replace(/^:|\*$/g, "")),
  };
}

function literal(text: string): string {
  return text.replace(/[^\w-]/g, "\\$&");
}
