/**
 * The pages whose patterns fit an address, with their parameters. There are none if a forgiving server would take
 * the address for another page, since nobody can say which of the two it shows.
 */
export function pagesAt<Page extends { readonly expression: string }>(
  pages: readonly Page[],
  href: string,
): Map<Page, string[]> {
  const found = new Map<Page, string[]>();
  try {
    const { protocol, hostname, port, pathname } = new URL(href);
    const origin = `${protocol}//${hostname.replace(/\.$/, "")}${port && `:${port}`}`;
    const exact = origin + pathname.replace(/\/$/, "");
    const segments = decodeURIComponent(pathname)
      .split(/[/\\]/)
      .map((segment) => segment.replace(/[;\0].*/s, ""))
      .filter((segment) => segment && segment !== ".");
    if (segments.includes("..")) return found;
    const loose = [origin, ...segments.map((segment) => encodeURI(segment))].join("/");
    for (const page of pages) {
      const match = new RegExp(page.expression).exec(exact);
      if (match) found.set(page, match.slice(1).map(decodeURIComponent));
      else if (new RegExp(page.expression, "i").test(loose)) return new Map();
    }
    return found;
  } catch {
    return new Map();
  }
}
