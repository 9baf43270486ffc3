import { quote, SpecError } from "../errors.ts";

/** Milliseconds, or text such as `30s`, `5 min`, `1h30m`, `7 days` or `an hour`. */
export type Duration = number | string;

const UNITS: readonly [RegExp, number][] = [
  [/^(ms|milliseconds?)$/i, 1],
  [/^(s|secs?|seconds?)$/i, 1_000],
  [/^(m|mins?|minutes?)$/i, 60_000],
  [/^(h|hrs?|hours?)$/i, 3_600_000],
  [/^(d|days?)$/i, 86_400_000],
  [/^(w|weeks?)$/i, 604_800_000],
];

const NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split(" ");

const PART = /(\d{1,15}(?:\.\d{1,15})?)\s*([a-z]+)\s*/giy;

export function toMilliseconds(duration: Duration): number {
  const total = typeof duration === "string" ? addParts(inFigures(duration.trim())) : duration;
  if (typeof total === "number" && total > 0 && total <= Number.MAX_SAFE_INTEGER) return Math.ceil(total);
  throw new SpecError(`Expected a duration such as 30s, 5m, 1h or 7d, but got ${quote(String(duration))}.`);
}

/** "for an hour and 5 minutes" is "1 hour 5 minutes". */
function inFigures(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/^(?:in|for) /i, "")
    .replace(/(?<=[a-z])(?:,? and|,) (?=\w)/gi, " ")
    .replace(/\bhalf an? /gi, "0.5 ")
    .replace(/\ban? /gi, "1 ")
    .replace(/\b[a-z]+(?= )/gi, (word) => String(NUMBERS.indexOf(word.toLowerCase()) + 1 || word));
}

function addParts(text: string): number {
  let [total, read] = [0, 0];
  for (const [part, amount, unit = ""] of text.matchAll(PART)) {
    if (unit === "M") throw new SpecError(`${quote(text)} could be minutes or months. Write m or d.`);
    total += Math.round(Number(amount) * (UNITS.find(([name]) => name.test(unit))?.[1] ?? Number.NaN));
    read += part.length;
  }
  return read === text.length ? total : Number.NaN;
}

/** The largest unit that divides the duration: `90m`, `2h`. */
export function printDuration(milliseconds: number): string {
  const units = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1_000 };
  const [unit, size] = Object.entries(units).find(([, size]) => milliseconds % size === 0) ?? ["ms", 1];
  return `${milliseconds / size}${unit}`;
}

/** A `Date`, epoch milliseconds, or ISO text with its offset. */
export type Instant = Date | number | string;

const ISO = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|UTC|([+-]\d\d)(?::?(\d\d))?)$/i;

export function toEpoch(instant: Instant): number {
  const time = typeof instant === "string" ? readInstant(instant.trim()) : instant?.valueOf();
  if (typeof time === "number" && Number.isFinite(time)) return time;
  throw new SpecError(
    `Expected a time with its zone, such as 2026-06-30T18:00Z, but got ${quote(String(instant))}.`,
  );
}

function readInstant(text: string): number | undefined {
  const [, day, time, hours = "+00", minutes = "00"] = ISO.exec(text) ?? [];
  // Date.parse rolls 30 February over into March, and guesses at any form but this one.
  if (!day || new Date(day).toJSON()?.slice(0, 10) !== day) return undefined;
  return Date.parse(`${day}T${time}${hours}:${minutes}`);
}
