import type { Scope } from "./scope.ts";
import type { Row } from "./store.ts";

type Removal = readonly [position: number, table: string, key: string];

/** A removed row cannot be read, so each scope lists its latest removals in pages, which are rows too. */
interface Page {
  readonly keys: readonly Removal[];
}

/** The page that is being filled. */
interface OpenPage extends Page {
  /** The list is complete for whoever has seen this position. */
  readonly from: number;
  /** The full pages have the numbers from `first` up to before `end`. */
  readonly first?: number;
  readonly end?: number;
}

const REMOVALS = "removals";
const OPEN = "";
const PAGE_LENGTH = 32;

/**
 * A server that has missed more than the list holds must read the whole scope again.
 * So the list grows with the scope, and that reading stays in proportion to what was missed.
 */
export function noteRemovals(scope: Scope, removals: readonly Removal[]): void {
  const pages = scope.table<Page | OpenPage>(REMOVALS);
  let { from = 0, keys = [], first = 0, end = 0 } = (pages.get(OPEN) as OpenPage | undefined) ?? {};
  keys = [...keys, ...removals];
  let filed = 0;
  for (; keys.length - filed > PAGE_LENGTH; filed += PAGE_LENGTH)
    pages.set(String(end++), { keys: keys.slice(filed, filed + PAGE_LENGTH) });
  const wanted = filed ? 1 + (scope.size - pages.size) / (2 * PAGE_LENGTH) : Infinity;
  for (; end - first > wanted; first++) {
    from = pages.get(String(first))?.keys.at(-1)?.[0] ?? from;
    pages.set(String(first), undefined);
  }
  pages.set(OPEN, { from, keys: keys.slice(filed), first, end });
}

/** Takes out of the cache what these rows, written since it was read, list as removed. False if they list too little. */
export function applyRemovals(scope: Scope, news: readonly Row[]): boolean {
  const written = news.filter((row) => row.table === REMOVALS);
  const open = written.find((row) => row.key === OPEN)?.value as OpenPage | undefined;
  if (!open) return true;
  if (scope.seen < open.from) return false;
  for (const [position, table, key] of written.flatMap(({ value }) => (value as Page).keys)) {
    if (position > scope.seen) scope.table(table).load(key, undefined);
  }
  const pages = scope.table<OpenPage>(REMOVALS);
  for (let page = pages.get(OPEN)?.first ?? 0; page < (open.first ?? 0); page++)
    pages.load(String(page), undefined);
  return true;
}
