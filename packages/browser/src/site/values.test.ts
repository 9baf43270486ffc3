import { SpecError } from "@ac4a/core";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readDate } from "./date.ts";
import { readNumber } from "./number.ts";

const locale = fc.constantFrom(
  "en-US",
  "en-GB",
  "en-IN",
  "de-DE",
  "de-CH",
  "fr-FR",
  "pt-BR",
  "pl-PL",
  "ru-RU",
);

describe("a number", () => {
  test.each([
    ["$1,234.50", "1234.50"],
    ["1.234,50 €", "1234.50"],
    ["Total: 1 234 567 kr.", "1234567"],
    ["1,234,567", "1234567"],
    ["0,125", "0.125"],
    ["$.50", "0.50"],
    ["Rs.500", "500"],
    ["-$5", "-5"],
    ["EUR-0.01", "-0.01"],
    ["Flight - $389", "389"],
    ["12345678901234567890.01", "12345678901234567890.01"],
  ])("%s is %s", (text, number) => expect(readNumber(text, undefined)).toBe(number));

  test.each([
    ["free", "no number"],
    ["$640 (was $389)", "several"],
    ["1e9", "several"],
    ["$1.2k", "abbreviated"],
    ["1,234", "two ways"],
    ["Seat A-12", "hyphen"],
    ["1,2,3", "oddly grouped"],
  ])("%s is refused", (text, cause) => expect(() => readNumber(text, undefined)).toThrow(cause));

  test("is refused if its locale would not write it so", () => {
    expect(() => readNumber("12.50", "de-DE")).toThrow("oddly grouped");
  });

  test("reads back as any locale writes it", async () => {
    const cents = fc.integer({ min: -1e13, max: 1e13 });
    await fc.assert(
      fc.property(cents, locale, (amount, where) => {
        const text = (amount / 100).toLocaleString(where, { style: "currency", currency: "EUR" });
        expect(Number(readNumber(text, where))).toBe(amount / 100);
      }),
    );
  });
});

describe("a date", () => {
  test.each([
    "2026-06-15",
    "2026/6/15",
    "2026-06-15T23:30",
    "JUNE 15, 2026",
    "Mon, 15th Jun 2026 at 9:30 PM",
    "6/15/2026",
    "15.06.2026",
    "Due 2026-06-15",
  ])("%s is 15 June", (text) => expect(readDate(text, {})).toEqual({ year: 2026, month: 6, day: 15 }));

  test("may be a whole month", () => {
    expect(readDate("Sept 2026", {})).toEqual({ year: 2026, month: 9, day: undefined });
  });

  test("falls on the day that an instant has in the site's zone", () => {
    expect(readDate("2026-07-01T02:00:00Z", { timeZone: "America/Los_Angeles" })).toMatchObject({
      month: 6,
      day: 30,
    });
  });

  test.each([
    ["06/07/2026", "two ways"],
    ["June 15", "full year"],
    ["June 28 - July 2, 2026", "more than one"],
    ["15-17 June 2026", "more than one"],
    ["31 June 2026", "does not exist"],
    ["15 Juni 2026", "locale"],
    ["2026-07-01T02:00Z", "timeZone"],
    ["Wed, 01 Jul 2026 02:00:00 GMT", "zone"],
  ])("%s is refused", (text, cause) => expect(() => readDate(text, {})).toThrow(cause));

  test("reads back as any locale writes it", async () => {
    const day = fc.date({ min: new Date("1900-01-01"), max: new Date("2200-01-01"), noInvalidDate: true });
    const month = fc.constantFrom("long" as const, "short" as const, "numeric" as const, "2-digit" as const);
    await fc.assert(
      fc.property(day, locale, month, (date, where, month) => {
        const text = date.toLocaleDateString(where, {
          year: "numeric",
          month,
          day: "numeric",
          timeZone: "UTC",
        });
        expect(readDate(text, { locale: where })).toEqual({
          year: date.getUTCFullYear(),
          month: date.getUTCMonth() + 1,
          day: date.getUTCDate(),
        });
      }),
      { numRuns: 1_000 },
    );
  });
});

test("any text gives a value or a refusal that does not quote it", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."0123456789.,-/: ", "2026", "June", "SECRET") });
  await fc.assert(
    fc.property(text, (given) => {
      for (const read of [() => readNumber(given, undefined), () => readDate(given, {}).year]) {
        try {
          expect(String(read())).toMatch(/^-?\d+(\.\d+)?$/);
        } catch (error) {
          expect(error).toBeInstanceOf(SpecError);
          expect(String(error)).not.toMatch(/\d|SECRET/);
        }
      }
    }),
    { numRuns: 1_000 },
  );
});
