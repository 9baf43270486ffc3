import { any, SpecError } from "@ac4a/core";
import { shown } from "../shown.ts";
import { readSpelling } from "./spelling.ts";
import { Zone } from "./zone.ts";

/** The first and last times that the calendar's clocks show during a range. An open end is an infinity. */
export type Span = readonly [first: number, last: number];

interface End {
  readonly instant: number;
  /** Set for a date, which means that date whatever the clocks do at midnight. */
  readonly wall?: number;
}

const FURTHEST = 8e15;

export function spanOf(zone: Zone, from: unknown, to: unknown): Span {
  const start = readEnd(zone, from, "start");
  const end = readEnd(zone, to, "end");
  const [opens, closes] = [start?.instant ?? -Infinity, end?.instant ?? Infinity];
  if (closes < opens || (closes === opens && end?.wall !== undefined && !isSameDate(start, end))) {
    throw new SpecError(`The range is reversed: its end, ${shown(to)}, is before its start, ${shown(from)}.`);
  }
  // An empty range still asks about its one instant.
  const final = Math.max(opens, closes - 1);
  const first = start ? (start.wall ?? zone.lowestWall(opens, final)) : -Infinity;
  const last = end ? (end.wall ?? zone.highestWall(opens, final)) : Infinity;
  return [first, Math.max(first, last)];
}

/** A date that a zone skipped altogether starts and ends at one instant. */
function isSameDate(start: End | undefined, end: End): boolean {
  return (start?.wall ?? Infinity) <= (end.wall as number);
}

function readEnd(zone: Zone, value: unknown, side: "start" | "end"): End | undefined {
  if (value === undefined || value === null || value === any) return undefined;
  try {
    if (typeof value === "string") return value.trim() ? readText(zone, value, side) : undefined;
    if (value instanceof Date && Math.abs(value.getTime()) <= FURTHEST) return { instant: value.getTime() };
    throw new SpecError(
      typeof value === "number"
        ? "is ambiguous: a number could be a year, seconds or milliseconds. Write a date such as 2026-06-29."
        : "is not a date. Write one such as 2026-06-29.",
    );
  } catch (error) {
    if (!(error instanceof SpecError)) throw error;
    throw new SpecError(`The range's ${side}, ${shown(value)}, ${error.message}`);
  }
}

function readText(zone: Zone, text: string, side: "start" | "end"): End {
  const { wall, length, rounded, offset, zone: named } = readSpelling(text);
  if (length) {
    const midnight = side === "start" ? wall : wall + length;
    const instant = zone.instantsAt(midnight)[0] ?? zone.readBefore(midnight);
    return { instant, wall: side === "start" ? midnight : midnight - 1 };
  }
  const extra = rounded && side === "end" ? 1 : 0;
  if (offset !== undefined) return { instant: wall - offset + extra };
  const clocks = named && named !== zone.name.toLowerCase() ? Zone.named(named) : zone;
  if (!clocks) throw new SpecError("names an unknown time zone. Give an offset, such as -05:00.");
  // A time that the clocks show twice could be read either way, so the range takes in both.
  const instant = clocks.instantsAt(wall).at(side === "start" ? 0 : -1);
  if (instant !== undefined) return { instant: instant + extra };
  // The moment of the jump is a fair name for it: in some zones that is the midnight that starts a day.
  if (clocks.instantsAt(wall - 1).length) return { instant: clocks.readBefore(wall) + extra };
  throw new SpecError(`does not exist in ${clocks.name}: the clocks skip it.`);
}
