import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  decimal,
  defineApp,
  integer,
  LIMITS,
  oneOf,
  PermissionSet,
  parsePermission,
  text,
} from "../index.ts";
import { mutated, readOrRefuse } from "./test/mutation.ts";
import { catalog, permission, World } from "./test/world.ts";

const Shop = defineApp("Shop", {
  actions: ["read", "refund"],
  resources: {
    Item: text({ children: { Price: decimal({ min: 0 }) } }),
    Mail: text({ normalize: (name) => name.trim().toLowerCase() }),
    Month: integer({ min: 1, max: 12, names: { June: 6, July: 7 } }),
    State: oneOf(["Open", "closed"]),
  },
});
const print = (written: string) => String(parsePermission([Shop, World], written));

test.each([
  ["\ufeff  READ shop : item( Tea pot ) :: price( 01.50 )\r\n", "read Shop:Item(Tea pot)::Price(1.5)"],
  ["read\tShop:Item(a)::Shop:Price(+.5 .. 2)", "read Shop:Item(a)::Price(0.5..2)"],
  ["read Shop:Month(06)", "read Shop:Month(6)"],
  ["read Shop:Month(JUNE..july|8|1)", "read Shop:Month(1|6..8)"],
  ["read Shop:Month(..3)", "read Shop:Month(1..3)"],
  ["read World:Price(..)", "read World:Price(?)"],
  ["read World:Price(-0)", "read World:Price(0)"],
  ["read Shop:State(open)", "read Shop:State(Open)"],
  ["read Shop:Mail(Ann@OK.test)", "read Shop:Mail(ann@ok.test)"],
  ['read Shop:Item(b | "a" | b)', "read Shop:Item(a|b)"],
  ['read Shop:Item("?")', 'read Shop:Item("?")'],
  ['read Shop:Item("a\u202eb")', 'read Shop:Item("a\\u202eb")'],
])("%j is read as %s", (typed, canonical) => {
  expect(print(typed)).toBe(canonical);
});

test.each([
  ["Shop:Item(a)", "starts with an action"],
  ["raed Shop:Item(a)", 'Unknown Shop action "raed". Choose from: read, refund.'],
  ["read Shp:Item(a)", 'Unknown app "Shp". Choose from: Shop, World.'],
  ["read Shop:Price(1)", "Choose from: Item, Mail, Month, State."],
  ["read Shop:Item(a)::World:Price(1)", "stays within one app"],
  ["read Shop:State(ajar)", "Choose from: Open, closed."],
  ["read Shop:Month(13)", "a whole number from 1 up to 12"],
  ["read Shop:Month(1.5)", "a whole number"],
  ["read Shop:Month(7..6)", "Put the lower end first"],
  ["read Shop:Month(1...3)", "two dots"],
  ["read Shop:Month(1-3)", "Write a range as 1..5"],
  ["read Shop:Item(a)::Price(<= 400)", "Write a range as 1..5"],
  ["read Shop:Item(a)::Price(1,000)", 'but got "1,000"'],
  ["read Shop:Item(1..9)", "Only numbers have ranges"],
  ["read Shop:Item()", "Expected a value or ?"],
  ["read Shop:Item(a|?)", "? stands alone"],
  ["read Shop:Item($id)", "only a signature has variables"],
  ["read Shop:Item(a", 'Expected ")", but found the end'],
  ["read Shop:Item(a), read Shop:Item(b)", 'Expected "::" or the end'],
  ['read Shop:Mail(" ")', "Expected a name"],
  ["read World:Year(1)::Month(2)::Day(3)", "Year(1)::Month(2) has no Day(3)"],
])("%s is refused with %j", (typed, message) => {
  expect(() => print(typed)).toThrow(message);
});

const anyName = fc.oneof(
  fc.string({ unit: "binary", minLength: 1 }),
  mutated(fc.constantFrom("?", "a|b", "1..9", "x)::Price(1", "$a", "=a", '"a"')).filter(Boolean),
);

test("any name prints on one line, and reads back as that name and no other", () => {
  const property = fc.property(anyName, anyName, (name, other) => {
    const printed = String(Shop.read.Item(name));
    expect(printed).not.toMatch(/[\p{C}\p{Zl}\p{Zp}]/u);
    expect(parsePermission([Shop], printed).steps.map((step) => step.items)).toEqual([[name]]);
    expect(new PermissionSet([Shop], printed).covers(Shop.read.Item(other))).toBe(name === other);
  });
  return fc.assert(property, { numRuns: 1_000 });
});

test("damaged text is refused with a SpecError, or read as something that prints and parses back", () => {
  const property = fc.property(mutated(permission), (written) => {
    const read = readOrRefuse(() => catalog.parse(written));
    // The space keeps it from the short cut for plain text.
    expect(readOrRefuse(() => catalog.parse(` ${written}`))?.steps).toEqual(read?.steps);
    if (read) expect(catalog.parse(String(read)).steps).toEqual(read.steps);
  });
  return fc.assert(property, { numRuns: 3_000 });
});

test("text up to each limit is read, and text past it is refused in a short message", () => {
  const nested = (depth: number) => `read World:${Array(depth).fill("Folder(a)").join("::")}`;
  const named = (length: number) => `read Shop:Item(${"a".repeat(length)})`;
  const digits = (length: number) => `read World:Price(${"9".repeat(length)})`;
  const padded = (length: number) => named(1).padEnd(length);
  const limits = [
    [nested, LIMITS.specDepth],
    [named, LIMITS.valueLength],
    [digits, LIMITS.digits],
    [padded, LIMITS.specLength],
  ] as const;
  for (const [spell, limit] of limits) {
    expect(print(spell(limit))).toBe(spell(limit).trim());
    expect(() => print(spell(limit + 1))).toThrow(/^.{20,400}$/);
  }
});

test("a remainder is read back from the store even if it is longer than anyone may type", () => {
  const seats = Array.from({ length: 30_000 }, (_, at) => `read World:Price(1)::Seat(${1e9 + 2 * at})`);
  const left = String(new PermissionSet([World], seats).missing("read World:Price(1)::Seat(?)"));
  expect(left.length).toBeGreaterThan(LIMITS.specLength);
  expect(String(catalog.parse(left, "stored"))).toBe(left);
});
