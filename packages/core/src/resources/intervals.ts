import { addExact, compareExact, type Exact } from "./exact.ts";
import type { Interval } from "./interval-tree.ts";
import type { Cell } from "./node.ts";

const higher = (a: Exact, b: Exact) => (compareExact(a, b) > 0 ? a : b);
const lower = (a: Exact, b: Exact) => (compareExact(a, b) < 0 ? a : b);

export function intersectIntervals(a: Interval, b: Interval): Interval | undefined {
  const low = higher(a.low, b.low);
  const high = lower(a.high, b.high);
  return compareExact(low, high) <= 0 ? { low, high } : undefined;
}

/** Sorts intervals and joins those that touch. Among `whole` numbers, `1..2` touches `3..4`. */
export function joinIntervals(intervals: readonly Interval[], whole: boolean): Interval[] {
  const joined: Interval[] = [];
  for (const next of intervals.toSorted((a, b) => compareExact(a.low, b.low))) {
    const last = joined.at(-1);
    if (last && compareExact(next.low, whole ? addExact(last.high, 1) : last.high) <= 0) {
      joined[joined.length - 1] = { low: last.low, high: higher(last.high, next.high) };
    } else joined.push(next);
  }
  return joined;
}

/**
 * Cuts `need` at both ends of every filing: into those ends, and the open gaps between them.
 * A spec cannot write an open gap between decimals, so that cell's item includes its ends.
 */
export function cutInterval<T>(
  need: Interval,
  filings: readonly [Interval, T][],
  whole: boolean,
  settles: (filed: T) => boolean,
): Cell<Interval, T>[] {
  const marks = new Map<Exact, { opens: [Interval, T][]; closes: T[] }>();
  const mark = (at: Exact) => {
    const found = marks.get(at) ?? { opens: [], closes: [] };
    marks.set(at, found);
    return found;
  };
  mark(need.low);
  mark(need.high);
  for (const filing of filings) {
    const [{ low, high }, filed] = filing;
    mark(higher(low, need.low)).opens.push(filing);
    mark(lower(high, need.high)).closes.push(filed);
  }

  const cells: Cell<Interval, T>[] = [];
  const open = new Set<T>();
  // One settling filing serves for as long as it lasts, and then the one that reaches furthest.
  let serving: [Interval, T] | undefined;
  let furthest: [Interval, T] | undefined;
  function addCell(item: Interval): void {
    const lasts = (filing: [Interval, T] | undefined) =>
      filing && compareExact(filing[0].high, item.high) >= 0;
    if (!lasts(serving)) serving = lasts(furthest) ? furthest : undefined;
    cells.push({ item, filed: serving ? [serving[1]] : [...open] });
  }

  let previous: Exact | undefined;
  for (const at of [...marks.keys()].sort(compareExact)) {
    if (previous !== undefined) {
      const gap = whole
        ? { low: addExact(previous, 1), high: addExact(at, -1) }
        : { low: previous, high: at };
      if (compareExact(gap.low, gap.high) <= 0) addCell(gap);
    }
    const { opens, closes } = mark(at);
    for (const filing of opens) {
      const [{ high }, filed] = filing;
      if (!settles(filed)) open.add(filed);
      else if (!furthest || compareExact(high, furthest[0].high) > 0) furthest = filing;
    }
    if (at !== Infinity && at !== -Infinity) addCell({ low: at, high: at });
    for (const filed of closes) open.delete(filed);
    previous = at;
  }
  return cells;
}
