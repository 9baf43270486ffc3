import { calendarApp } from "@ac4a/apps";
import { PermissionSet } from "@ac4a/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { pathsOfDays } from "./days.ts";

const Calendar = calendarApp({ timeZone: "UTC" });
const day = fc
  .tuple(
    fc.integer({ min: 2023, max: 2027 }),
    fc.constantFrom(0, 1, 2, 5, 11),
    fc.constantFrom(0, 1, 2, 15, 28),
  )
  .map((parts) => new Date(Date.UTC(...parts)).toJSON().slice(0, 10));

test("two dates give exactly the days that a call between them needs", () =>
  fc.assert(
    fc.property(day, day, (a, b) => {
      const [from = "", to = ""] = [a, b].sort();
      const written = pathsOfDays(from, to).map((path) => `read Calendar:${path}`);
      const needed = Calendar.read.between(from, to);
      expect(new PermissionSet([Calendar], written).missing(needed)).toEqual([]);
      expect(new PermissionSet([Calendar], needed).missing(written)).toEqual([]);
      expect(written.length).toBeLessThanOrEqual(5);
    }),
    { numRuns: 500 },
  ));
