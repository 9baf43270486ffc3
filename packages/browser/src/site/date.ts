import { SpecError } from "@ac4a/core";
import type { Site } from "./schema.ts";

/** A day, or a whole month. */
export interface PageDate {
  readonly year: number;
  readonly month: number;
  readonly day: number | undefined;
}

export const DATE_FIELDS = ["year", "month", "day"];

const INSTANT = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/i;
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?)(?:[T ]\d\d:\d\d[\d:.]*)?)?$/i;
const ZONED = /\b(GMT|UTC)\b/i;
const TIME = /(?<!\d)\d\d?:\d\d(:\d\d)?/g;

/** What is known of each locale and zone, since Intl is slow to ask. */
const calendars = new Map<string, Calendar>();

interface Calendar {
  readonly months: ReadonlyMap<string, number>;
  readonly dayFirst: boolean | undefined;
  readonly zone: Intl.DateTimeFormat | undefined;
}

/** The one date in a text such as `2026-06-15`, `Mon, 15 June 2026` or `6/15/2026`. */
export function readDate(text: string, site: Pick<Site, "locale" | "timeZone">): PageDate {
  const [year = 0, month = 0, day] = partsOf(text, calendarOf(site));
  const date = new Date(Date.UTC(year, month - 1, day ?? 1));
  if (date.getUTCFullYear() !== year || date.getUTCMonth() !== month - 1)
    throw new SpecError("holds a date that does not exist");
  return { year, month, day };
}

function partsOf(text: string, { months, dayFirst, zone }: Calendar): (number | undefined)[] {
  const plain = YEAR_FIRST.exec(text);
  if (plain) return plain.slice(1).map((part) => (part === undefined ? part : Number(part)));
  if (INSTANT.test(text)) {
    if (!zone)
      throw new SpecError("holds an instant, whose day depends on the zone. Set the site's timeZone");
    if (Number.isNaN(Date.parse(text))) return [];
    const parts = zone.formatToParts(new Date(text));
    return DATE_FIELDS.map((field) => Number(parts.find(({ type }) => type === field)?.value));
  }
  if (ZONED.test(text))
    throw new SpecError("holds a time in a zone of its own, which is read only in ISO form");
  const tokens: string[] =
    text
      .toLowerCase()
      .replace(TIME, " ")
      .match(/\d+|[\p{L}\p{M}]+/gu) ?? [];
  const [year, ...otherYears] = tokens.filter((token) => /^\d{4}$/.test(token)).map(Number);
  const numbers = tokens.filter((token) => /^\d/.test(token) && token.length !== 4).map(Number);
  const named = tokens.flatMap((token) => months.get(token) ?? []);
  if (year === undefined) throw new SpecError("holds no date with a full year");
  if (otherYears.length || named.length > 1 || named.length + numbers.length > 2)
    throw new SpecError("holds more than one date");
  if (named.length) return [year, ...named, ...numbers];
  const [first, second] = numbers;
  if (first === undefined || second === undefined || !/\d\s*[-/.]\s*\d+\s*[-/.]\s*\d/.test(text))
    throw new SpecError("holds no month that is known. Set the site's locale");
  if (tokens.indexOf(String(year)) === tokens.findIndex((token) => /^\d/.test(token)))
    return [year, first, second];
  if (dayFirst === undefined && first !== second && first <= 12 && second <= 12)
    throw new SpecError("holds a date that can be read in two ways. Set the site's locale");
  return (dayFirst ?? first > 12) ? [year, second, first] : [year, first, second];
}

function calendarOf({ locale, timeZone }: Pick<Site, "locale" | "timeZone">): Calendar {
  const key = `${locale} ${timeZone}`;
  const known = calendars.get(key);
  if (known) return known;
  const months = new Map<string, number>(locale?.match(/^(?!en\b)/i) ? [] : [["sept", 9]]);
  for (const month of ["long", "short"] as const) {
    // Some languages inflect a month that stands beside a day.
    for (const day of [undefined, "numeric"] as const) {
      const format = Intl.DateTimeFormat(locale ?? "en", {
        month,
        day,
        timeZone: "UTC",
        calendar: "gregory",
      });
      for (let number = 1; number <= 12; number++) {
        const name = format
          .formatToParts(Date.UTC(2000, number - 1))
          .find(({ type }) => type === "month")?.value;
        const word = name
          ?.toLowerCase()
          .match(/[\p{L}\p{M}]{2,}/gu)
          ?.at(-1);
        if (word && !/\d/.test(name ?? "")) months.set(word, number);
      }
    }
  }
  const order = Intl.DateTimeFormat(locale)
    .formatToParts(0)
    .map(({ type }) => type);
  const calendar = {
    months,
    dayFirst: locale ? order.indexOf("day") < order.indexOf("month") : undefined,
    zone: timeZone ? Intl.DateTimeFormat("en", { timeZone }) : undefined,
  };
  calendars.set(key, calendar);
  return calendar;
}
