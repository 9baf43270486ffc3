import * as fc from "fast-check";
import { expect, test } from "vitest";
import { type AppOptions, defineApp, integer, PermissionSet, parsePermission } from "../index.ts";
import { PermissionIndex } from "./permission-index.ts";

const resources = { Seat: integer({ min: 0, max: 9 }) };
const appWith = (difference?: AppOptions<string, typeof resources>["difference"]) =>
  defineApp("Hall", { actions: ["read", "write"], resources, difference });

const seats = fc
  .tuple(fc.constantFrom("read", "read", "write"), fc.nat(9), fc.nat(4))
  .map(([action, low, length]) => `${action} Hall:Seat(${low}..${Math.min(9, low + length)})`);

test("an app whose difference is the built-in one gets the built-in remainders", () => {
  const [Own, Plain] = [appWith((need, have, byTree) => byTree(need, have)), appWith()];
  const property = fc.property(seats, fc.array(seats), (need, grants) => {
    const [own, plain] = [Own, Plain].map((App) => new PermissionSet([App], grants));
    expect(own?.missing(need).map(String)).toEqual(plain?.missing(need).map(String));
    expect(own?.covers(need)).toBe(plain?.covers(need));
  });
  return fc.assert(property, { numRuns: 300 });
});

test("the order of grants and their duplicates do not matter, even to a difference that takes one seat at a time", () => {
  const Slow = appWith((need, have, byTree) => {
    const first = parsePermission([Slow], `${need.action} Hall:Seat(${/\d/.exec(String(need))})`);
    return byTree(first, have).length ? need : byTree(need, first);
  });
  const property = fc.property(seats, fc.array(seats), (need, grants) => {
    const left = (held: string[]) => new PermissionSet([Slow], held).missing(need).map(String);
    expect(left([...grants.toReversed(), ...grants])).toEqual(left(grants));
  });
  return fc.assert(property, { numRuns: 300 });
});

test("granting the remainder allows, even where the difference takes nothing away", () => {
  const held = new PermissionSet([appWith((need) => need)], "read Hall:Seat(?)");
  expect(held.covers("read Hall:Seat(1)")).toBe(false);
  expect(held.add(held.missing("read Hall:Seat(1)")).covers("read Hall:Seat(1)")).toBe(true);
});

test("a difference never sees a grant of another action", () => {
  const held = new PermissionSet([appWith(() => [])], "write Hall:Seat(1)");
  expect([held.covers("read Hall:Seat(2)"), held.covers("write Hall:Seat(2)")]).toEqual([false, true]);
});

test.each([undefined, null, false, "", [null]])("a difference that returns %j covers nothing", (result) => {
  const held = new PermissionSet([appWith(() => result as never)], "read Hall:Seat(1)");
  expect(() => held.covers("read Hall:Seat(2)")).toThrow("must return a list of read permissions");
});

test("removing one permission of a holder leaves its others", () => {
  const Hall = appWith((need, have, byTree) => byTree(need, have));
  const [one, two] = [Hall.read.Seat(1), Hall.read.Seat(2)];
  const index = PermissionIndex.of([one, two], "ann");
  index.remove(one, "ann");
  expect([index.covers(one), index.covers(two), [...index.meeting(one)]]).toEqual([false, true, ["ann"]]);
});
