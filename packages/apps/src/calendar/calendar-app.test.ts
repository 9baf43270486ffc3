import { any, ConfigError, decimal, defineApp, PermissionSet, SpecError, text } from "@ac4a/core";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { calendarApp } from "../index.ts";
import shared from "../test/permissions.json" with { type: "json" };
import { readSpelling } from "./spelling.ts";

const Calendar = calendarApp({ timeZone: "America/Sao_Paulo" });
const needs = (from: unknown, to: unknown, app = Calendar) =>
  app.read.between(from, to).map((need) => need.path.map(({ value }) => value).join(" "));

describe("the permission cases", () => {
  const actions = ["read", "write", "create"];
  const apps = [
    Calendar,
    defineApp("Game", { actions, resources: { GameId: text() } }),
    defineApp("Wallet", {
      actions,
      resources: { Card: text({ children: { Number: text(), Pin: text() } }) },
    }),
    defineApp("Flights", { actions, resources: { Flight: text({ children: { Price: decimal() } }) } }),
  ];
  test.each(shared.cases)("$name", ({ grants, need, missing }) => {
    const asked = need.map((each) =>
      typeof each === "string" ? each : Calendar.read.between(each.between[0], each.between[1]),
    );
    for (const ordered of [grants, grants.toReversed()]) {
      const held = new PermissionSet(apps, ordered);
      expect(held.missing(asked).map(String).sort()).toEqual(missing.toSorted());
      expect(held.covers(asked)).toBe(!missing.length);
    }
  });
});

test.each([
  ["2026-06-01", "2026-06-30", ["2026 6"]],
  ["2026-06", "June 2026", ["2026 6"]],
  ["06/2026", "Jun-2026", ["2026 6"]],
  ["2027", "2028", ["2027..2028"]],
  ["2026-06-01T00:00", "2026-07-01T00:00", ["2026 6"]],
  ["2026-06-01T09:00", "2026-06-01T24:00", ["2026 6 1 9..23"]],
  ["2026-06-01T09:00", "2026-06-01", ["2026 6 1 9..23"]],
  ["2026-06-01T09:00", "2026-06-01T09:00", ["2026 6 1 9"]],
  ["2026-06-01", "2026-06-01T00:00", ["2026 6 1 0"]],
  ["2026-06-01T09:00", "2026-06-01T10:00:00.0000001", ["2026 6 1 9..10"]],
  ["2026-12-30", "2037-01-02", ["2026 12 30..31", "2027..2036", "2037 1 1..2"]],
  ["2026-12-01", undefined, ["2026 12", "2027.."]],
  [null, "2026-01-31", ["..2025", "2026 1"]],
  ["", " ", ["?"]],
  ["0001-01-01", "9999-12-31", ["1..9999"]],
  ["2018-11-04", "2018-11-04", ["2018 11 4"]],
  ["2018-11-04T00:00", "2018-11-04T03:00", ["2018 11 4 1..2"]],
  ["2018-02-17T22:00", "2018-02-17T23:00", ["2018 2 17 22..23"]],
])("the range from %s to %s needs %j", (from, to, expected) => {
  expect(needs(from, to)).toEqual(expected);
});

test.each([
  ...[" 2026-6-29\r\n", "2026/06/29", "20260629", "29/06/2026", "6/29/2026", "29.06.2026", "29-JUN-2026"],
  ...["June 29, 2026", "jun. 29th 2026", "Monday, 29 June 2026", "\ufeff2026-06-29"],
  ...["2026 June 29", "29JUN2026", "Jun-29-2026", "June the 29th, 2026", "2026年6月29日"],
])("%j is 29 June", (date) => {
  expect(needs(date, date)).toEqual(["2026 6 29"]);
});

test.each([
  ...["2026-06-29 14:30", "2026-06-29t17:30:00z", "2026-06-29T23:00+0530", "20260629T173000Z"],
  ...["June 29, 2026 at 2:30 PM", "6/29/2026, 2:30:00\u202fpm", "Mon, 29 Jun 2026 17:30:00 GMT"],
  ...["Mon Jun 29 2026 19:30:00 GMT+0200 (Central European Summer Time)", "2026-06-29 17:30:00+00"],
  ...["2026-06-29T19:30+02:00[Europe/Paris]", "2026-06-29T14:30[America/Sao_Paulo]"],
  ...["2026-06-29 19:30 Europe/Paris", "2026-06-29T13:30[America/New_York]", "2026-06-29 19:30 UTC +2"],
  ...["Mon Jun 29 17:30:00 UTC 2026", "2026-06-29 19:30:00 +0200 CEST", "2026-06-29T14:30:00\u221203:00"],
  "June 29, 2026 at noon GMT-5",
  new Date("2026-06-29T17:30Z"),
])("%j is in the hour from two", (time) => {
  expect(needs(time, time)).toEqual(["2026 6 29 14"]);
});

test.each([
  ["06/07/2026", /ambiguous: the day or the month/],
  ["26-06-07", /ambiguous: its year/],
  ["June 29", /no year/],
  ["tomorrow", /when it is read/],
  ["1782743400", /seconds or milliseconds/],
  ["2026-06-01 09:00-10:00", /two times, or a time and an offset/],
  ["2026-06-01 09:00 Mars/Olympus", /unknown time zone/],
  ["2026-06-01 10:00 CST", /ambiguous: zones share/],
  [1782000000, /ambiguous: a number/],
  ["2026-02-29", /days 1 to 28/],
  ["2026-13-01", /no month 13/],
  ["2026-06-01T25:00", /no such time/],
  ["2026-06-01T10:00+25:00", /offset/],
  ["Tue, 29 Jun 2026", /day of the week/],
  ["2018-11-04T00:30", /clocks skip it/],
  ["soon", /not a date/],
  [new Date(Number.NaN), /not a date/],
  [{}, /not a date/],
  ["2027-01-01", /reversed/],
  ["2027-01-01T00:00", /reversed/],
])("a start of %j is refused with the cause", (from, cause) => {
  expect(() => needs(from, "2026-12-31")).toThrow(cause);
  expect(() => needs(from, "2026-12-31")).toThrow(SpecError);
});

test("a day that no such month has cannot be named", () => {
  expect(() => Calendar.read.Year(2100).Month(2).Day(29)).toThrow("has no Day(29)");
  expect(String(Calendar.read.Year(null).Month("Feb").Day(29))).toContain("Month(2)::Day(29)");
});

test("an open range can be granted only if it is open on purpose", () => {
  expect(() => new PermissionSet([Calendar], Calendar.read.between("2026-06-01", undefined))).toThrow(
    "pass any",
  );
  const held = new PermissionSet([Calendar], Calendar.read.between("2026-06-01", any));
  expect(held.covers(Calendar.read.between("2030-01-01", undefined))).toBe(true);
});

test("an unknown zone fails at start-up", () => {
  expect(() => calendarApp({ timeZone: "Mars/Olympus" })).toThrow(ConfigError);
  expect(() => calendarApp({} as never)).toThrow(/timeZone/);
});

test.each([
  ["America/Sao_Paulo", "2018-02-18T02:00Z"],
  ["America/Sao_Paulo", "2018-11-04T03:00Z"],
  ["America/New_York", "2026-11-01T06:00Z"],
  ["America/St_Johns", "2009-11-01T02:30Z"],
  ["Australia/Lord_Howe", "2026-04-04T15:00Z"],
  ["Antarctica/Troll", "2026-10-25T01:00Z"],
  ["Asia/Kathmandu", "2026-12-31T18:15Z"],
  ["Pacific/Apia", "2011-12-30T10:00Z"],
])("in %s around %s a range needs just the hours that its minutes fall in", async (timeZone, moment) => {
  const app = calendarApp({ timeZone });
  const clock = new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short", timeStyle: "short" });
  const instants = Array.from(
    { length: 3600 },
    (_, at) => new Date(Date.parse(moment) + (at - 1800) * 60_000),
  );
  const hours = instants.map((instant) => clock.format(instant).slice(0, 13));
  const minute = fc.oneof(fc.integer({ min: 0, max: 3599 }), fc.integer({ min: 1680, max: 1920 }));
  const property = fc.property(minute, minute, (a, b) => {
    const [from, to] = [Math.min(a, b), Math.max(a, b)];
    const touched = new Set(hours.slice(from, Math.max(to, from + 1)));
    const needed = new PermissionSet([app], app.read.between(instants[from], instants[to]));
    for (const hour of new Set(hours)) {
      const [y, m, d, h] = hour.split(/\D/);
      expect(needed.covers(app.read.Year(y).Month(m).Day(d).Hour(h)), hour).toBe(touched.has(hour));
    }
  });
  await fc.assert(property, { numRuns: 60 });
});

test("a range of dates needs just its days, in at most five pieces", async () => {
  const day = fc.integer({ min: 0, max: 1500 });
  const date = (days: number) => new Date(Date.UTC(2026, 0, days)).toISOString().slice(0, 10);
  const property = fc.property(day, day, day, (a, b, probe) => {
    const [from, to] = [Math.min(a, b), Math.max(a, b)];
    const pieces = Calendar.read.between(date(from), date(to));
    const needed = new PermissionSet([Calendar], pieces);
    expect(pieces.length).toBeLessThanOrEqual(5);
    expect(new Set(pieces.map((piece) => piece.pieceOf ?? Symbol())).size).toBe(1);
    for (const at of [probe, from - 1, from, to, to + 1]) {
      const [y, m, d] = date(at).split("-");
      expect(needed.covers(Calendar.read.Year(y).Month(m).Day(d))).toBe(from <= at && at <= to);
    }
  });
  await fc.assert(property);
});

test("an ISO time is read alike by the quick way and, with a space before it, by the general one", async () => {
  const date = fc.date({ min: new Date("1900-01-01"), max: new Date("2100-01-01"), noInvalidDate: true });
  const [length, zone] = [fc.constantFrom(16, 19, 23), fc.constantFrom("", "Z", "+05:45", "-03:00")];
  const property = fc.property(date, length, zone, (instant, kept, suffix) => {
    const iso = instant.toISOString();
    for (const text of [iso.slice(0, 10), iso.slice(0, kept) + suffix]) {
      const [quick, general] = [readSpelling(text), readSpelling(` ${text}`)];
      expect({ rounded: false, ...quick }).toEqual({ rounded: false, ...general });
    }
  });
  await fc.assert(property, { numRuns: 500 });
});

test("a second calendar has a name and grants of its own", () => {
  const Stay = calendarApp({ timeZone: "Europe/Paris", name: "Stay" });
  const held = new PermissionSet([Calendar, Stay], "create Stay:Year(2026)::Month(June)");
  const covered = [Stay, Calendar].map((app) => held.covers(app.create.between("2026-06-01", "2026-06-05")));
  expect(covered).toEqual([true, false]);
});
