import { PermissionSet, parsePermission, SpecError } from "@ac4a/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { mailApp } from "./mail-app.ts";

const Mail = mailApp();
const recipients = (line: string) => Mail.send.To(line).map((need) => need.path[0]?.value);
const holding = (address: string) => new PermissionSet([Mail], [`send Mail:To(${address})`]);

test.each([
  [" ANN@OK.test\r\n", ["ann@ok.test"]],
  ['"Lee, Ann" <ann@ok.test>; Bo J. Ek <bo@ok.test>,', ["ann@ok.test", "bo@ok.test"]],
  ["ann@ok.test (Ann, at work)", ["ann@ok.test"]],
  ['"ann@ok.test" <ann@ok.test>', ["ann@ok.test"]],
  ["Team: ann@ok.test, eve@bad.test;", ["ann@ok.test", "eve@bad.test"]],
  ["José <o'neil+x@bücher.test>", ["o'neil+x@xn--bcher-kva.test"]],
  ["*@ok.test", ["=*@ok.test"]],
])("%j goes to %j", (line, expected) => {
  expect(recipients(line)).toEqual(expected);
});

test.each([
  ["ann@ok.test\r\nBcc: eve@bad.test", "line break"],
  ["eve@bad.test <ann@ok.test>", "more than one address"],
  ['"a, eve@bad.test, b" <ann@ok.test>', "more than one address"],
  ["<@bad.test:ann@ok.test>", "more than one address"],
  ['"eve@bad.test"@ok.test', "more than one address"],
  ["ann@ok.test eve@bad.test", "not a mail address"],
  ["Lee, Ann <ann@ok.test>", "comma in quotes"],
  ["eve%bad.test@ok.test", "not a plain mail address"],
  ["ann@ｏｋ.test", "not a plain mail address"],
  ["ann@[127.0.0.1]", "not a plain mail address"],
  [`ann@ok.test ${"(".repeat(9000)}`, "bracket"],
  [" , ", "names no To"],
])("line %# is refused with the cause", (line, cause) => {
  expect(() => recipients(line)).toThrow(cause);
});

test("a wildcard stands for whole mailboxes or subdomains", () => {
  const lines = ["ann@ok.test", "ann@eu.ok.test", "ann@notok.test", "ann@ok.test.bad.test"];
  const verdicts = (held: string) => lines.map((line) => holding(held).covers(Mail.send.To(line)));
  expect(verdicts("*@OK.test")).toEqual([true, false, false, false]);
  expect(verdicts("*@*.ok.test")).toEqual([false, true, false, false]);
  expect(() => holding("*@*.com")).toThrow("public suffix");
  expect(() => holding("ann*@ok.test")).toThrow("stands alone");
});

test("a line that is covered has no @ but those of the granted domain, and its needs parse back", async () => {
  const bits = ["ann@ok.test", "<ann@ok.test>", "eve@bad.test", "bo", ...' ,;:<>()"\\@.*|=$'];
  const held = holding("*@ok.test");
  let covered = 0;
  const property = fc.property(
    fc.string({ unit: fc.constantFrom(...bits), minLength: 1, maxLength: 4 }),
    (line) => {
      try {
        recipients(line);
      } catch (error) {
        expect(error).toBeInstanceOf(SpecError);
        return;
      }
      const needs = Mail.send.To(line);
      for (const need of needs) expect(parsePermission([Mail], String(need)).steps).toEqual(need.steps);
      if (!held.covers(needs)) return;
      covered++;
      expect(line).not.toMatch(/@(?!ok\.test(?![\w.]))/);
    },
  );
  await fc.assert(property, { numRuns: 5000 });
  expect(covered).toBeGreaterThan(50);
});
