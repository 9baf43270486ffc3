import { SpecError } from "@ac4a/core";
import { daysInMonth, MONTHS } from "./months.ts";
import { DAY, HOUR } from "./zone.ts";

/** A date or a time as it was written. */
export interface Written {
  /** Where it starts, in milliseconds as if it were UTC, rounded down. */
  readonly wall: number;
  /** Set for a whole day or month. */
  readonly length?: number;
  /** Digits below a millisecond were dropped. */
  readonly rounded?: boolean;
  readonly offset?: number | undefined;
  /** A zone in brackets, as in `2026-06-29T10:00[Europe/Paris]`. */
  readonly zone?: string | undefined;
}

const MAX_LENGTH = 200;
const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];
const WEEKDAY = /^(sun|mon|tue|wed|thu|fri|sat)(?:s|r|rs|day|sday|nesday|rsday|urday)?\.?,? /;

/** Each form of date, with the order of its year, month and day. "?" is a day or a month. */
const DATES: readonly (readonly [RegExp, string])[] = [
  [/^(\d{4})[-/.](\d\d?|[a-z]{3,})[-/.](\d\d?)(?!\d)/, "ymd"],
  [/^(\d{4})(\d\d)(\d\d)(?!\d)/, "ymd"],
  [/^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})(?!\d)/, "??y"],
  [/^(\d\d?)(?:st|nd|rd|th|\.)?[ /-](?:of )?([a-z]{3,})\.?,?[ /-](\d{4})(?!\d)/, "dmy"],
  [/^([a-z]{3,})\.? (\d\d?)(?:st|nd|rd|th)?(?:, ?| )(\d{4})(?!\d)/, "mdy"],
  [/^(\d{4})[-/](\d\d?)$/, "ym"],
  [/^([a-z]{3,})\.?,? (\d{4})$/, "my"],
];
const TIME = /^(?:t|,? (?:at )?)(\d\d?)(?::?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?)?(?: ?([ap])\.?m\.?)? ?/;
const ZONE = /^(z|utc?|gmt)?(?:([+-])(\d\d?)(?::?(\d\d))?)?(?: \([^()]*\)|\[!?([\w/+:-]+)\])?$/;

/** `Date.parse` will not do: it guesses at 06/07/2026, takes 30 February, and reads in the server's zone. */
export function readSpelling(given: string): Written {
  if (given.length > MAX_LENGTH) throw unreadable();
  const clean = given.trim().toLowerCase().replace(/\s+/g, " ");
  const weekday = WEEKDAY.exec(clean);
  const text = weekday ? clean.slice(weekday[0].length) : clean;
  for (const [form, order] of DATES) {
    const match = form.exec(text);
    if (!match) continue;
    const date = readDate(match, order);
    if (weekday && WEEKDAYS[new Date(date.wall).getUTCDay()] !== weekday[1]) {
      throw new SpecError("names a day of the week on which that date does not fall.");
    }
    return match[0] === text ? date : readTime(date.wall, text.slice(match[0].length));
  }
  if (/^\d\d?[-/.]\d\d?[-/.]\d\d?(?!\d)/.test(text)) {
    throw new SpecError("is ambiguous: its year needs four digits. Write it as YYYY-MM-DD.");
  }
  throw unreadable();
}

function readDate(match: RegExpExecArray, order: string): Written {
  const field = (letter: string) => match[order.indexOf(letter) + 1] as string;
  const year = +field("y");
  if (order === "??y") {
    const [a, b] = [Number(match[1]), Number(match[2])];
    if (a === b || Math.max(a, b) > 12) return dateOf(year, Math.min(a, b), Math.max(a, b));
    throw new SpecError("is ambiguous: the day or the month could come first. Write it as YYYY-MM-DD.");
  }
  const month = Object.hasOwn(MONTHS, field("m")) ? (MONTHS[field("m")] as number) : +field("m");
  if (Number.isNaN(month)) throw unreadable();
  if (order.includes("d")) return dateOf(year, month, +field("d"));
  return { wall: dateOf(year, month, 1).wall, length: daysInMonth(year, month) * DAY };
}

function dateOf(year: number, month: number, day: number): Written {
  if (month < 1 || month > 12) throw new SpecError(`does not exist: there is no month ${month}.`);
  const days = daysInMonth(year, month);
  if (day < 1 || day > days) throw new SpecError(`does not exist: that month has days 1 to ${days}.`);
  // Date.UTC reads the years 0 to 99 as 1900 to 1999. The calendar repeats every 400 years.
  return { wall: Date.UTC(year + 400, month - 1, day) - 146_097 * DAY, length: DAY };
}

function readTime(midnight: number, text: string): Written {
  const time = TIME.exec(text);
  if (!time) throw unreadable();
  const [written, hours = "", minutes = 0, seconds = 0, fraction = "", half] = time;
  const hour = half ? (+hours % 12) + (half === "p" ? 12 : 0) : +hours;
  const elapsed = hour * HOUR + +minutes * 60_000 + +seconds * 1000 + +fraction.slice(0, 3).padEnd(3, "0");
  if (elapsed > DAY || +minutes > 59 || +seconds > 59 || (half && (+hours > 12 || +hours < 1))) {
    throw new SpecError("does not exist: there is no such time of day.");
  }
  const rest = text.slice(written.length);
  const suffix = ZONE.exec(rest);
  if (!suffix) {
    if (!/^[a-z]{2,5}$/.test(rest)) throw unreadable();
    throw new SpecError("is ambiguous: zones share abbreviations. Give an offset, such as -05:00.");
  }
  const [, utc, sign, offsetHours = 0, offsetMinutes = 0, zone] = suffix;
  if (+offsetHours > 23 || +offsetMinutes > 59) throw new SpecError("has an offset that does not exist.");
  if (!utc && !sign && !zone && rest) throw unreadable();
  const offset = (sign === "-" ? -1 : 1) * (+offsetHours * HOUR + +offsetMinutes * 60_000);
  const rounded = fraction.length > 3 && /[1-9]/.test(fraction.slice(3));
  return { wall: midnight + elapsed, rounded, offset: utc || sign ? offset : undefined, zone };
}

function unreadable(): SpecError {
  return new SpecError("is not a date. Write it as 2026-06-29 or 2026-06-29T14:30:00-03:00.");
}
