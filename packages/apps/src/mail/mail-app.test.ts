import { defineApp, oneOf, PermissionSet, parsePermission, SpecError } from "@ac4a/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { mailAddress, mailApp } from "./mail-app.ts";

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
  ["Ann Lee [EXT] <ann@ok.test>,\r\n bo@ok.test;\ncy@ok.test", ["ann@ok.test", "bo@ok.test", "cy@ok.test"]],
  ["ÉVE\u212a@ok.test", ['"éve\u212a@ok.test"']],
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
  ["ann@ok.test,\nSubject: bo@ok.test", "line break"],
  ["ann@ok.test,\n\nbo@ok.test", "line break"],
  ["ann@ok.test eve@bad.test", "commas between"],
  ["=?utf-8?q?eve=40bad.test=3e?=@ok.test", "not a plain mail address"],
  ["-oQ@ok.test", "not a plain mail address"],
  ["|a@ok.test", "not a plain mail address"],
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
  for (const domain of ["ok.test", "@ok.test"])
    expect(() => holding(domain)).toThrow("*@ok.test is everyone");
});

test("a grant on a mailbox does not cover its tagged addresses", () => {
  expect(holding("ann@ok.test").covers(Mail.send.To("ann+a@ok.test"))).toBe(false);
  expect(holding("ann+a@ok.test").covers(Mail.send.To("Ann+A@ok.test"))).toBe(true);
});

test("an address can be a node of another app, with nodes below it", () => {
  const With = mailAddress({ children: { Role: oneOf(["viewer", "editor"]) } });
  const Drive = defineApp("Drive", { actions: ["share"], resources: { With } });
  const held = new PermissionSet([Drive], "share Drive:With(*@ok.test)::Role(viewer)");
  expect(held.covers(Drive.share.With("Ann <ANN@ok.test>").Role("viewer"))).toBe(true);
  expect(held.covers(Drive.share.With("ann@ok.test").Role("editor"))).toBe(false);
  expect(held.covers(Drive.share.With("eve@bad.test").Role("viewer"))).toBe(false);
  expect(() => Drive.share.With("ann@ok.test, eve@bad.test")).toThrow("one address");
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
