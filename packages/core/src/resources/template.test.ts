import * as fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS, PermissionSet } from "../index.ts";
import { fillTemplates } from "./template.ts";
import { mutated, readOrRefuse } from "./test/mutation.ts";
import { catalog, World } from "./test/world.ts";

const fill = (spec: string, args: unknown) => fillTemplates([catalog.pattern(`read World:${spec}`)], args);
const specs = (spec: string, args: unknown) => fill(spec, args).map((need) => String(need).slice(11));

test.each([
  ["Owner($a)", { a: 45 }, ["Owner(45)"]],
  ["Owner($a)", { a: "?" }, ['Owner("?")']],
  ["Owner($a)", { a: "a|b" }, ['Owner("a|b")']],
  ["Owner($a)", { a: "1..9" }, ['Owner("1..9")']],
  ["Owner($a)", { a: "x)::Repo(y" }, ['Owner("x)::Repo(y")']],
  ["Owner($a.b)", { a: { b: "c" } }, ["Owner(c)"]],
  ["Owner($a)", { a: ["x", "y", null] }, ["Owner(x)", "Owner(y)", "Owner(?)"]],
  ["Owner($a)::Repo($b)", { a: "x", b: ["y", "z"] }, ["Owner(x)::Repo(y)", "Owner(x)::Repo(z)"]],
  [
    "Owner($a.o)::Repo($a.r)",
    { a: [1, 2].map((n) => ({ o: n, r: -n })) },
    ["Owner(1)::Repo(-1)", "Owner(2)::Repo(-2)"],
  ],
  ["Owner($constructor)", {}, ["Owner(?)"]],
  ["Price($a)", { a: 0 }, ["Price(0)"]],
  ["Price($a)", { a: "399.90" }, ["Price(399.9)"]],
])("%s with %j needs %j", (spec, args, needs) => {
  expect(specs(spec, args)).toEqual(needs);
});

test.each([[undefined], [null], [""], [[]]])(
  "an argument of %j is every value, or no need if it is optional",
  (a) => {
    expect(specs("Owner($a)", { a })).toEqual(["Owner(?)"]);
    expect(specs("Owner($a.b)", { a })).toEqual(["Owner(?)"]);
    expect(specs("Owner($a?)", { a })).toEqual([]);
  },
);

test.each([
  ["Owner($a)", { a: {} }, "a: Expected text, but got an object."],
  ["Owner($a?)", { a: false }, "a: Expected text, but got false."],
  ["Owner($a)", { a: [["x"]] }, "a: Expected text, but got a list."],
  ["Owner($a.b?)", { a: "x" }, 'a: Expected an object, but got "x".'],
  ["Owner($a?)", ["x"], "The arguments: Expected an object"],
  ["Price($a)", { a: "1..9" }, "Expected a number"],
  ["Price($a)", { a: { ends: [1, 9] } }, "Expected a number"],
  ["Owner(a)::Plan($a)", { a: "FREE" }, "Choose from: free, paid."],
  ["Year(1)::Month($m)::Day($d)", { m: 2, d: 4 }, "has no Day(4)"],
])("%s with %j is refused", (spec, args, message) => {
  expect(() => fill(spec, args)).toThrow(message);
});

test("no argument value widens access", () => {
  const held = new PermissionSet([World], ["read World:Owner(a)", "read World:Owner(?)::Repo(b)::Issue(1)"]);
  const odd = mutated(fc.constantFrom("a", "b", "?", "a|b", "x)::Repo(b)::Issue(1", '"a"', "=a"));
  const value = fc.oneof(odd, odd, fc.array(odd), fc.jsonValue(), fc.constantFrom("a", "b"));
  const isOnly = (given: unknown, name: string) =>
    given === name || (Array.isArray(given) && given.length > 0 && given.every((each) => each === name));
  const property = fc.property(value, value, (owner, repo) => {
    const needs = readOrRefuse(() => fill("Owner($owner)::Repo($repo)", { owner, repo }));
    if (needs) expect(held.covers(needs)).toBe(isOnly(owner, "a"));
    else expect(isOnly(owner, "a") && typeof repo === "string").toBe(false);
  });
  return fc.assert(property, { numRuns: 2_000 });
});

test("lists that multiply far past the limit are refused before they are spelt out", () => {
  const list = Array.from({ length: LIMITS.needs }, (_, at) => at);
  expect(fill("Owner($a)", { a: list })).toHaveLength(LIMITS.needs);
  expect(() => fill("Owner($a)::Repo($b)::Issue($c)", { a: list, b: list, c: list })).toThrow(
    "at most 10000",
  );
});
