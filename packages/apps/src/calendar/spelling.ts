import { SpecError } from "@ac4a/core";
import { daysInMonth, MONTHS } from "./months.ts";
import { DAY, HOUR } from "./zone.ts";

/** A date or a time as it was written. */
export interface Written {
  /** Where it starts, in milliseconds as if it were UTC, rounded down. */
  readonly wall: number;
  /** Set for a whole day, month or year. */
  readonly length?: number;
  /** Digits below a millisecond were dropped. */
  readonly rounded?: boolean;
  readonly offset?: number | undefined;
  /** A zone by name, as in `2026-06-29T10:00[Europe/Paris]`. */
  readonly zone?: string | undefined;
}

const MAX_LENGTH = 200;
const ISO =
  /^\d{4}-\d\d-\d\d(?:[T ](?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{3})?(?:Z|[+-][01]\d:[0-5]\d)?)?)?$/;
const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];
const WEEKDAY = /^(sun|mon|tue|wed|thu|fri|sat)(?:s|r|rs|day|sday|nesday|rsday|urday)?\.?,? /;

/** Each form of date, with the order of its year, month and day. "?" is a day or a month. */
const DATES: readonly (readonly [RegExp, string])[] = [
  [/^(\d{4})[-/.](\d\d?|[a-z]{3,})[-/.](\d\d?)(?!\d)/, "ymd"],
  [/^(\d{4})(\d\d)(\d\d)(?!\d)/, "ymd"],
  [/^(\d{4}),? ([a-z]{3,})\.? (\d\d?)(?!\d)/, "ymd"],
  [/^(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]/, "ymd"],
  [/^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})(?!\d)/, "??y"],
  [/^(\d\d?)(?:st|nd|rd|th|\.)?[ /-]?(?:of )?([a-z]{3,})\.?,?[ /-]?(\d{4})(?!\d)/, "dmy"],
  [/^([a-z]{3,})\.?[ -](?:the )?(\d\d?)(?:st|nd|rd|th)?(?:, ?|[ -])(\d{4})(?!\d)/, "mdy"],
  [/^(\d{4})[-/](\d\d?)$/, "ym"],
  [/^([a-z]{3,}|\d\d?)\.?,?[ /-](\d{4})$/, "my"],
  [/^(\d{4})$/, "y"],
];
/** Spellings that differ from one above only in these ways. */
const RESPELT: readonly (readonly [RegExp, string])[] = [
  [/\u2212/, "-"],
  [/ (?:12 )?noon\b/, " 12:00"],
  // The date command and Java put the year last.
  [/^([a-z]{3} \d\d?) (\d\d:\d\d:\d\d.*) (\d{4})$/, "$1 $3 $2"],
  // Go gives a zone's abbreviation after its offset.
  [/( [+-]\d{4}) (?:[a-z]{3,5}|[+-]\d+)$/, "$1"],
  [/ ([a-z_]+(?:\/[\w+-]+)+)$/, "[$1]"],
  [/(utc|gmt) (?=[+-])/, "$1"],
];
/** What is wrong with text that is no date, where that can be told. */
const FAULTS: readonly (readonly [RegExp, string])[] = [
  [/^\d\d?[-/.]\d\d?[-/.]\d\d?(?!\d)|^\d\d?-[a-z]{3}-\d\d$/, "its year needs four digits"],
  [/^(?:now|today|tonight|tomorrow|yesterday|next|last|this)\b/, "it depends on when it is read"],
  [/^(?:[a-z]{3,}\.? \d\d?(?:st|nd|rd|th)?|\d\d?(?:st|nd|rd|th)? [a-z]{3,}|\d\d?\/\d\d?)$/, "it has no year"],
  [/^\d{9,}$/, "a number could be seconds or milliseconds"],
];
const TIME = /^(?:t|,? (?:at )?)(\d\d?)(?::?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?)?(?: ?([ap])\.?m\.?)? ?/;
const ZONE = /^(z|utc?|gmt)?(?:([+-])(\d\d?)(?::?(\d\d))?)?(?: \([^()]*\)|\[!?([\w/+:-]+)\])?$/;

/** `Date.parse` will not do: it guesses at 06/07/2026, takes 30 February, and reads in the server's zone. */
export function readSpelling(given: string): Written {
  if (given.length > MAX_LENGTH) throw unreadable();
  return readIso(given) ?? readAny(given.trim().toLowerCase().replace(/\s+/g, " "));
}

/** Nearly every date comes in this form, and the search among the others costs as much as the rest of a call. */
function readIso(text: string): Written | undefined {
  if (!ISO.test(text)) return undefined;
  const pair = (at: number) => (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;
  const date = dateOf(pair(0) * 100 + pair(2), pair(5), pair(8));
  if (text.length === 10) return date;
  const seconds = text[16] === ":" ? pair(17) : 0;
  const milliseconds = text[19] === "." ? +text.slice(20, 23) : 0;
  const wall = date.wall + pair(11) * HOUR + pair(14) * 60_000 + seconds * 1000 + milliseconds;
  const sign = text[text.length - 6];
  if (sign !== "+" && sign !== "-") return { wall, offset: text.endsWith("Z") ? 0 : undefined };
  const offset = pair(text.length - 5) * HOUR + pair(text.length - 2) * 60_000;
  return { wall, offset: sign === "-" ? -offset : offset };
}

function readAny(clean: string): Written {
  const weekday = WEEKDAY.exec(clean);
  let text = weekday ? clean.slice(weekday[0].length) : clean;
  for (const [form, usual] of RESPELT) text = text.replace(form, usual);
  for (const [form, order] of DATES) {
    const match = form.exec(text);
    if (!match) continue;
    const date = readDate(match, order);
    if (weekday && WEEKDAYS[new Date(date.wall).getUTCDay()] !== weekday[1]) {
      throw new SpecError("names a day of the week on which that date does not fall.");
    }
    return match[0] === text ? date : readTime(date.wall, text.slice(match[0].length));
  }
  const [, fault] = FAULTS.find(([form]) => form.test(text)) ?? [];
  throw fault ? new SpecError(`is ambiguous: ${fault}. Write it as YYYY-MM-DD.`) : unreadable();
}

function readDate(match: RegExpExecArray, order: string): Written {
  const field = (letter: string) => match[order.indexOf(letter) + 1] as string;
  const year = +field("y");
  if (order === "y") return { wall: dateOf(year, 1, 1).wall, length: (337 + daysInMonth(year, 2)) * DAY };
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
  if (text[0] !== "t" && time[3] === undefined && !utc && -offset > elapsed && /^-\d\d?(?::|$)/.test(rest)) {
    throw new SpecError(
      "is ambiguous: it could be two times, or a time and an offset. Give each end by itself.",
    );
  }
  const rounded = fraction.length > 3 && /[1-9]/.test(fraction.slice(3));
  return { wall: midnight + elapsed, rounded, offset: utc || sign ? offset : undefined, zone };
}

function unreadable(): SpecError {
  return new SpecError("is not a date. Write it as 2026-06-29 or 2026-06-29T14:30:00-03:00.");
}
