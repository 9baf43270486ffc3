import { type any, type Permission, type Range, range } from "@ac4a/core";
import { daysInMonth } from "./months.ts";
import type { Span } from "./span.ts";

/** Year, month, day and hour. */
type Fields = readonly [number, number, number, number];

const NODES = ["Year", "Month", "Day", "Hour"] as const;
const LOWEST: Fields = [-Infinity, 1, 1, 0];

/** A builder at any depth of the tree. It has only the one method for the node below it. */
export type Level = Permission & Record<(typeof NODES)[number], (value: number | Range) => Level>;

/** The fewest subtrees that make up a span: at most seven, however long it is. `open` stands for an open end. */
export function piecesOf(top: Level, span: Span, open: typeof any | null): Permission[] {
  const pieces: Permission[] = [];
  const [first, last] = [fieldsOf(span[0]), fieldsOf(span[1])];

  /** An absent end is that end of `parent`. */
  function cut(parent: Level, depth: number, from: Fields | undefined, to: Fields | undefined): void {
    const node = NODES[depth] as (typeof NODES)[number];
    const low = (from ?? LOWEST)[depth] as number;
    const high = to ? (to[depth] as number) : highest(from, depth);
    const head = from && !isAtEdge(from, depth, lowest) ? from : undefined;
    const tail = to && !isAtEdge(to, depth, highest) ? to : undefined;
    if (low === high && (head || tail)) {
      cut(parent[node](low), depth + 1, head, tail);
      return;
    }
    const start = head ? low + 1 : low;
    const end = tail ? high - 1 : high;
    if (head) cut(parent[node](low), depth + 1, head, undefined);
    if (start <= end) {
      pieces.push(parent[node](range(start === -Infinity ? open : start, end === Infinity ? open : end)));
    }
    if (tail) cut(parent[node](high), depth + 1, undefined, tail);
  }

  cut(top, 0, first, last);
  return pieces;
}

/** Whether every field below `depth` is at its limit, so that the node at `depth` is needed whole. */
function isAtEdge(fields: Fields, depth: number, limit: typeof highest): boolean {
  for (let at = 3; at > depth; at--) if (fields[at] !== limit(fields, at)) return false;
  return true;
}

function lowest(_: Fields | undefined, depth: number): number {
  return LOWEST[depth] as number;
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
