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

export const REMOVALS = "removals";
const OPEN = "";
/** In the owner's scope: whoever has not seen this position must read every scope again. */
const UNLISTED = "unlisted";
const PAGE_LENGTH = 32;
const LEAST_PAGES = 2;
const MOST_PAGES = 64;

/** A server that has missed more than the list holds must read the scope again. So the list grows with the scope. */
export function noteRemovals(scope: Scope, removals: readonly Removal[]): void {
  const pages = scope.table<Page | OpenPage>(REMOVALS);
  let { from = 0, keys = [], first = 0, end = 0 } = (pages.get(OPEN) as OpenPage | undefined) ?? {};
  keys = [...keys, ...removals];
  let filed = 0;
  for (; keys.length - filed > PAGE_LENGTH; filed += PAGE_LENGTH)
    pages.set(String(end++), { keys: keys.slice(filed, filed + PAGE_LENGTH) });
  const size = filed && scope.cached(false) + scope.cached(true) - pages.cached;
  const wanted = filed ? Math.min(LEAST_PAGES + size / (2 * PAGE_LENGTH), MOST_PAGES) : Infinity;
  for (; end - first > wanted; first++) {
    from = pages.get(String(first))?.keys.at(-1)?.[0] ?? from;
    pages.set(String(first), undefined);
  }
  pages.set(OPEN, { from, keys: keys.slice(filed), first, end });
}

/** Has the commit that ends past `position` list no removals. That leaves no trace of the keys, and costs every cache. */
export function leaveUnlisted(own: Scope, position: number): void {
  own.table(REMOVALS).set(UNLISTED, position + 1);
}

export function unlistedUpTo(own: Scope): number {
  return own.table<number>(REMOVALS).get(UNLISTED) ?? 0;
}

/** Drops a scope's list. It goes with `leaveUnlisted`. */
export function dropRemovals(scope: Scope): void {
  const pages = scope.table(REMOVALS);
  for (const key of [...pages.keys()]) if (key !== UNLISTED) pages.set(key, undefined);
}

/** The position from which the rows that were written since a scope was read list every removal. */
export function listedFrom(news: readonly Row[]): number {
  const from = ({ key, value }: Row) =>
    key === UNLISTED ? (value as number) : key === OPEN ? (value as OpenPage).from : 0;
  return news.reduce((latest, row) => (row.table === REMOVALS ? Math.max(latest, from(row)) : latest), 0);
}

/** Takes out of the cache what these rows, written since it was read, list as removed. */
export function applyRemovals(scope: Scope, news: readonly Row[]): void {
  const written = news.filter(({ table, key }) => table === REMOVALS && key !== UNLISTED);
  const open = written.find((row) => row.key === OPEN)?.value as OpenPage | undefined;
  if (!open) return;
  for (const [position, table, key] of written.flatMap(({ value }) => (value as Page).keys)) {
    if (position > scope.seen) scope.load(table, key, undefined);
  }
  const first = open.first ?? 0;
  for (let page = Math.max(first - 2 * MOST_PAGES, 0); page < first; page++)
    scope.load(REMOVALS, String(page), undefined);
}

export function isUnlisted({ table, key }: Row): boolean {
  return table === REMOVALS && key === UNLISTED;
}
