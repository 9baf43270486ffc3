import { expect, test } from "vitest";
import {
  any,
  ConfigError,
  decimal,
  defineApp,
  integer,
  type NodeSpec,
  oneOf,
  PermissionSet,
  range,
  text,
} from "../index.ts";

const define = (options: object) =>
  defineApp("A", { actions: ["read"], resources: { N: text() }, ...options });
const endless = (): NodeSpec => text({ children: () => ({ Next: endless() }) });

test.each<[string, () => unknown]>([
  ['"My App" is not a name', () => defineApp("My App", { actions: ["read"], resources: { N: text() } })],
  ["list its actions", () => define({ actions: [] })],
  ["list its resources", () => define({ resources: {} })],
  ['actions: "Read" appears twice', () => define({ actions: ["read", "Read"] })],
  ['Unknown option "diference". Choose from: actions', () => define({ diference: () => [] })],
  ["overlaps goes with difference", () => define({ overlaps: () => true })],
  [
    "resources.N.M: expected text()",
    () => define({ resources: { N: text({ children: { M: text as never } }) } }),
  ],
  ['"path" is reserved', () => define({ resources: { path: text() } })],
  ["a partitioned node needs children", () => define({ resources: { N: text({ partitioned: true }) } })],
  [
    "resources.N.examples: Expected a whole",
    () => define({ resources: { N: integer({ examples: ["x"] }) } }),
  ],
  ["must refer back to the same node", () => define({ resources: { N: endless() } })],
  ['text(): Unknown option "childern"', () => text({ childern: {} } as never)],
  ["min no more than max", () => integer({ min: 2, max: 1 })],
  ["one or more names", () => oneOf([])],
  ["two apps are named A", () => new PermissionSet([define({}), define({})])],
])("a mistake in an app fails when it is defined: %s", (message, make) => {
  expect(make).toThrow(ConfigError);
  expect(make).toThrow(message);
});

const Flights = defineApp("Flights", {
  actions: ["read", "create"],
  resources: { Flight: text({ children: { Price: decimal(), Cabin: oneOf(["economy", "first"]) } }) },
});

test("a builder makes the permission that its text makes, and can be branched from", () => {
  const flight = Flights.create.Flight("DL1");
  expect([flight, flight.Price(range(0, "400.50")), flight.Cabin(any), flight.Price(5n)].map(String)).toEqual(
    [
      "create Flights:Flight(DL1)",
      "create Flights:Flight(DL1)::Price(0..400.5)",
      "create Flights:Flight(DL1)::Cabin(?)",
      "create Flights:Flight(DL1)::Price(5)",
    ],
  );
});

test("a builder checks at run time what the compiler could not", () => {
  const flight = Flights.read.Flight(any);
  expect(() => flight.Cabin("cargo" as unknown)).toThrow("Choose from: economy, first.");
  expect(() => flight.Price(true as unknown)).toThrow("Expected a number");
  expect(() => Flights.read.Flight(range(1, 2) as unknown)).toThrow("Expected text");
});
