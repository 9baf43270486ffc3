import { expectTypeOf, test } from "vitest";
import { any, decimal, defineApp, oneOf, type Permission, range, text } from "../index.ts";

const Flights = defineApp("Flights", {
  actions: ["read", "create"],
  resources: { Flight: text({ children: { Price: decimal(), Cabin: oneOf(["economy", "first"]) } }) },
});
const flight = Flights.read.Flight(any);

test("a builder has only the app's actions and nodes", () => {
  expectTypeOf(Flights).not.toHaveProperty("write");
  expectTypeOf(Flights.read).not.toHaveProperty("Price");
  expectTypeOf(Flights.read).not.toExtend<Permission>();
  expectTypeOf(flight.Price(1)).not.toHaveProperty("Cabin");
});

test("a builder takes its node's values, or an unknown argument", () => {
  expectTypeOf(flight.Cabin("first")).toExtend<Permission>();
  expectTypeOf(flight.Cabin("first" as unknown)).toExtend<Permission>();
  expectTypeOf(flight.Price(range(any, 400))).toExtend<Permission>();
  // @ts-expect-error: not one of the cabins
  flight.Cabin("cargo");
  // @ts-expect-error: not a number
  flight.Price(true);
  // @ts-expect-error: only numbers have ranges
  Flights.read.Flight(range(1, 2));
});
