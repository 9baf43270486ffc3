import { daysInMonth } from "./months.ts";
import type { Span } from "./span.ts";

/** Year, month, day and hour. */
type Fields = readonly [number, number, number, number];

/** The values from `low` to `high` of the node below `above`. */
export interface Piece {
  readonly above: readonly number[];
  readonly low: number;
  readonly high: number;
}

const LOWEST: Fields = [-Infinity, 1, 1, 0];

/** The fewest subtrees that make up a span: at most seven, however long it is. */
export function piecesOf([first, last]: Span): Piece[] {
  const pieces: Piece[] = [];

  /** An absent end is that end of the node at `above`. */
  function cut(above: readonly number[], from: Fields | undefined, to: Fields | undefined): void {
    const depth = above.length;
    const low = (from ?? LOWEST)[depth] as number;
    const high = to ? (to[depth] as number) : highest(above, depth);
    const head = from?.some((value, at) => at > depth && value !== LOWEST[at]) ? from : undefined;
    const tail = to?.some((value, at) => at > depth && value !== highest(to, at)) ? to : undefined;
    if (low === high && (head || tail)) {
      cut([...above, low], head, tail);
      return;
    }
    const whole = { above, low: head ? low + 1 : low, high: tail ? high - 1 : high };
    if (head) cut([...above, low], head, undefined);
    if (whole.low <= whole.high) pieces.push(whole);
    if (tail) cut([...above, high], undefined, tail);
  }

  cut([], fieldsOf(first), fieldsOf(last));
  return pieces;
}

function highest(fields: readonly number[], depth: number): number {
  if (depth === 2) return daysInMonth(fields[0] as number, fields[1] as number);
  return depth === 0 ? Infinity : depth === 1 ? 12 : 23;
}

function fieldsOf(wall: number): Fields | undefined {
  if (!Number.isFinite(wall)) return undefined;
  const date = new Date(wall);
  return [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate(), date.getUTCHours()];
}
