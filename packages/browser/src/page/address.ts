import type { Address } from "./plan.ts";

/**
 * The pages whose patterns fit an address, with their parameters. There are none if a forgiving server would take
 * the address for another page, since nobody can say which of the two it shows. A request has no fragment, so with
 * `anyFragment` a pattern's is passed over.
 */
export function pagesAt<Page extends Address>(
  pages: readonly Page[],
  href: string,
  anyFragment = false,
): Map<Page, string[]> {
  const found = new Map<Page, string[]>();
  const loosen = (path: string) => {
    const segments = decodeURIComponent(path)
      .split(/[/\\]/)
      .map((segment) => segment.replace(/[;\0].*/s, ""))
      .filter((segment) => segment && segment !== ".");
    if (segments.includes("..")) throw new Error("The path has an encoded step up.");
    return segments.map((segment) => `/${encodeURI(segment)}`).join("");
  };
  /** The parameters if the path fits, and otherwise whether it would for a forgiving server. */
  const inPath = (expression: string, start: string, path: string) => {
    const loose = start + loosen(path);
    const match = new RegExp(expression).exec(start + path.replace(/\/$/, ""));
    return (
      match?.slice(1).map((part = "") => decodeURIComponent(part)) ?? new RegExp(expression, "i").test(loose)
    );
  };
  const inQuery = (query: URLSearchParams, [name, value]: Address["query"][number]) => {
    const fold = (text: string) => text.trim().toLowerCase();
    const given = [...query].filter(([key]) => fold(key.replace(/\[.*/s, "")) === fold(name));
    const isFixed = value !== "" && !value.startsWith(":");
    const [key, only] = given.length === 1 ? (given[0] as [string, string]) : [];
    if (key === name && (!isFixed || only === value)) return value.startsWith(":") ? [only as string] : [];
    return given.some(([, each]) => !isFixed || fold(each) === fold(value));
  };
  try {
    const { protocol, hostname, port, pathname, searchParams, hash } = new URL(href);
    const origin = `${protocol}//${hostname.replace(/\.$/, "")}${port && `:${port}`}`;
    const route = hash.replace(/^#!?\/?/, "/").replace(/\?.*/s, "");
    for (const page of pages) {
      const parts = [
        inPath(page.expression, origin, pathname),
        ...page.query.map((pair) => inQuery(searchParams, pair)),
      ];
      if (parts.includes(false)) continue;
      if (page.fragment !== undefined && !anyFragment) parts.push(inPath(page.fragment, "", route));
      if (parts.includes(false)) continue;
      if (parts.includes(true)) return new Map();
      found.set(page, parts.flat() as string[]);
    }
    return found;
  } catch {
    return new Map();
  }
}
