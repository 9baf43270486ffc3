import * as fc from "fast-check";
import { expect, test } from "vitest";
import { mutated, readOrRefuse } from "../resources/test/mutation.ts";
import { printDuration, toEpoch, toMilliseconds } from "./duration.ts";

test.each([
  ["30s", 30_000],
  [" 5 Min\r\n", 300_000],
  ["1h30m", 5_400_000],
  ["1 hour 30 minutes", 5_400_000],
  ["1.1H", 3_960_000],
  ["2 weeks", 1_209_600_000],
  ["an hour", 3_600_000],
  ["For Half an hour", 1_800_000],
  ["in two days", 172_800_000],
  ["a day, 1 hour and 5 minutes", 90_300_000],
  [250, 250],
])("%j lasts %d ms", (duration, milliseconds) => {
  expect(toMilliseconds(duration)).toBe(milliseconds);
});

test.each([
  "",
  "60",
  "0s",
  "-1h",
  "1 month",
  "1h30",
  "1,5h",
  "an hour and a half",
  "twenty one days",
  "1, 5h",
  "1M",
  0,
  Number.NaN,
  Infinity,
  null,
])("%j is no duration", (duration) =>
  expect(() => toMilliseconds(duration as never)).toThrow(/a duration such as|minutes or months/),
);

const lengths = fc
  .tuple(fc.integer({ min: 1, max: 999 }), fc.constantFrom(1, 1e3, 6e4, 36e5, 864e5))
  .map(([count, unit]) => count * unit);

test("a duration prints and reads back", () =>
  fc.assert(fc.property(lengths, (length) => toMilliseconds(printDuration(length)) === length)));

test("a damaged duration is refused or still a positive whole number", () => {
  const property = fc.property(mutated(lengths.map(printDuration)), (text) => {
    const length = readOrRefuse(() => toMilliseconds(text)) ?? 1;
    return Number.isSafeInteger(length) && length > 0;
  });
  return fc.assert(property, { numRuns: 1_000 });
});

test.each([
  "2026-06-30T18:00Z",
  " 2026-06-30t18:00:00.000z\n",
  "2026-06-30 18:00 UTC",
  "2026-06-30T15:00:00-03:00",
  "2026-06-30 23:30:00 +0530",
  "2026-06-30 20:00:00.000000+02",
  new Date(Date.UTC(2026, 5, 30, 18)),
])("%j is one instant", (instant) => {
  expect(toEpoch(instant)).toBe(Date.UTC(2026, 5, 30, 18));
});

test.each([
  "2026-06-30",
  "2026-06-30T18:00",
  "06/07/2026",
  "2026-02-30T00:00Z",
  "2026-06-30T25:00Z",
  "2026-06-30T18:00+99:00",
  new Date(Number.NaN),
])("%j is refused rather than guessed at", (instant) => {
  expect(() => toEpoch(instant)).toThrow("a time with its zone");
});

const dates = fc.date({ min: new Date("0001-01-01"), max: new Date("9999-01-01"), noInvalidDate: true });

test("an instant of any year reads back", () =>
  fc.assert(fc.property(dates, (date) => toEpoch(date.toJSON().replace("T", " ")) === date.getTime())));

test("a damaged instant is refused, or lies within two days of the date that it names", () => {
  const property = fc.property(mutated(dates.map((date) => date.toJSON())), (text) => {
    const time = readOrRefuse(() => toEpoch(text));
    return time === undefined || Math.abs(time - Date.parse(text.trim().slice(0, 10))) < 2 * 864e5;
  });
  return fc.assert(property, { numRuns: 2_000 });
});
