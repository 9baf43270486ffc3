import { type any, type Permission, type Range, range } from "@ac4a/core";
import { daysInMonth } from "./months.ts";
import type { Span } from "./span.ts";

/** Year, month, day and hour. */
type Fields = readonly [number, number, number, number];

type Value = number | Range;

/** A builder at any depth of the tree. It has only the one method for the node below it. */
export type Level = Permission & Record<"Year" | "Month" | "Day" | "Hour", (value: Value) => Level>;

/** The fewest subtrees that make up a span: at most seven, however long it is. `open` stands for an open end. */
export function piecesOf(top: Level, span: Span, open: typeof any | null): Permission[] {
  const pieces: Permission[] = [];
  const [first, last] = [fieldsOf(span[0]), fieldsOf(span[1])];

  /** An absent end is that end of `parent`. */
  function cut(parent: Level, depth: number, from: Fields | undefined, to: Fields | undefined): void {
    const low = from ? (from[depth] as number) : lowest(from, depth);
    const high = to ? (to[depth] as number) : highest(from, depth);
    const head = from && !isAtEdge(from, depth, lowest) ? from : undefined;
    const tail = to && !isAtEdge(to, depth, highest) ? to : undefined;
    if (low === high && (head || tail)) {
      cut(below(parent, depth, low), depth + 1, head, tail);
      return;
    }
    const start = head ? low + 1 : low;
    const end = tail ? high - 1 : high;
    if (head) cut(below(parent, depth, low), depth + 1, head, undefined);
    if (start <= end) {
      pieces.push(
        below(parent, depth, range(start === -Infinity ? open : start, end === Infinity ? open : end)),
      );
    }
    if (tail) cut(below(parent, depth, high), depth + 1, undefined, tail);
  }

  cut(top, 0, first, last);
  return pieces;
}

/** Spelt out, since looking a method up by a name that varies is slow. */
function below(parent: Level, depth: number, value: Value): Level {
  if (depth < 2) return depth ? parent.Month(value) : parent.Year(value);
  return depth === 2 ? parent.Day(value) : parent.Hour(value);
}

/** Whether every field below `depth` is at its limit, so that the node at `depth` is needed whole. */
function isAtEdge(fields: Fields, depth: number, limit: typeof highest): boolean {
  for (let at = 3; at > depth; at--) if (fields[at] !== limit(fields, at)) return false;
  return true;
}

function lowest(_: Fields | undefined, depth: number): number {
  return depth === 0 ? -Infinity : depth === 3 ? 0 : 1;
}

function highest(fields: Fields | undefined, depth: number): number {
  if (depth === 2 && fields) return daysInMonth(fields[0], fields[1]);
  return depth === 0 ? Infinity : depth === 1 ? 12 : 23;
}

function fieldsOf(wall: number): Fields | undefined {
  if (!Number.isFinite(wall)) return undefined;
  const date = new Date(wall);
  return [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate(), date.getUTCHours()];
}
