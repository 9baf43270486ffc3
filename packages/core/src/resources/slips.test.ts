import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { createGuard, defineApp, memoryStore, parsePermission, segments, text } from "../index.ts";
import { runs } from "../stores/test/shop.ts";

const Notes = defineApp("Notes", { actions: ["read"], resources: { Folder: text(), Key: segments() } });
const start = (options: object = {}) =>
  createGuard({
    apps: [Notes],
    store: memoryStore(),
    tools: {
      open: "read Notes:Folder($folder)",
      joined: ({ folder }: { folder?: unknown }) => `read Notes:Folder(${folder})`,
      "*": [],
    },
    ...options,
  });

const SLIPS = [
  ["*", "For every value, write ?"],
  [".*", "For every value, write ?"],
  ...["any", "ANY", "...", "…"].map((each) => [each, "For every value, write ?"]),
  ...["priv*", "priv?te", "priv%", "^priv", "/^priv/", "priv.+", "[a-z]x", "{a,b}", "<id>", "priv..."].map(
    (each) => [each, "no wildcards or patterns"],
  ),
  ["!public", '"except"'],
  ...["'private'", "“private”", "‘private’", "`private`", "«private»"].map((each) => [
    each,
    "Write private.",
  ]),
  ...["private, hr", "private;hr", "private or hr"].map((each) => [each, "Write private|hr."]),
  ["my\u00a0notes", "Write my notes."],
  ["pri\u200bvate", "Write private."],
  ["Prive\u0301", "Write Priv\u00e9."],
] as [string, string][];

test.each(SLIPS)("%j is an error wherever it is typed, and a name in quotes", async (name, advice) => {
  const typed = `read Notes:Folder(${name})`;
  expect(() => start({ policy: `rule r: forbid ${typed}` })).toThrow(advice);
  expect(() =>
    start({ policy: `rule r: forbid read Notes:Folder(?) except Notes:Folder(a|${name})` }),
  ).toThrow(advice);
  expect(() => start({ grants: [typed] })).toThrow(advice);
  expect(() => start({ askable: [typed] })).toThrow(advice);
  expect(() => parsePermission([Notes], `read Notes:Key(${name})`)).toThrow();
  const guard = start({ mode: "ask" });
  await expect(guard.grant("ann", typed)).rejects.toThrow(advice);

  const thread = guard.thread("ann", "chat");
  expect(await runs(thread, "open", { folder: name })).toBe(false);
  const [request] = await guard.requests("ann");
  await expect(guard.answer("ann", request?.id ?? "", { grant: [typed] })).rejects.toThrow(advice);
  await guard.answer("ann", request?.id ?? "", { grant: request?.missing ?? [] });
  for (const tool of ["open", "joined"]) expect(await runs(thread, tool, { folder: name })).toBe(true);
  expect(await runs(thread, "open", { folder: "private" })).toBe(false);
  expect(String(guard.catalog.parse(typed, "stored"))).toBe(request?.missing[0]);
});

test.each([
  "Ann's notes",
  "R&D",
  "Terms and Conditions",
  "100%",
  "C++",
  "a.b-c_d",
  "Privé",
  "日本語",
  "'90s",
])("%s needs no quotes", (name) => {
  const typed = `read Notes:Folder(${name})`;
  expect(String(parsePermission([Notes], typed))).toBe(typed);
});

test("whatever an argument holds, its need can be typed back", async () => {
  const pieces = fc.constantFrom(...SLIPS.map(([name]) => name), ..."*?,'\"/= \ufffd\\a");
  const names = fc.array(pieces, { minLength: 1, maxLength: 4 }).map((each) => each.join(""));
  await fc.assert(
    fc.property(names, (name) => {
      for (const need of [Notes.read.Folder(name), Notes.read.Key(name)])
        expect(parsePermission([Notes], String(need)).steps).toEqual(need.steps);
    }),
    { numRuns: 2_000 },
  );
});

test.each([
  "read Notes:Folder(Priv\ufffd)",
  'read Notes:Folder("Priv\ufffd")',
  'call open(folder: "Priv\ufffd")',
])("a policy file that was not UTF-8 is an error: %s", (event) =>
  expect(() => start({ policy: `rule r: forbid ${event}` })).toThrow("Save the file as UTF-8"),
);

test.each(["read, write", "read|write", "send?", "send\u200b", "'send'"])(
  "%j is no tool, although a pattern fits it",
  (name) =>
    expect(() => start({ policy: `rule r: forbid call ${JSON.stringify(name)}` })).toThrow("Unknown tool"),
);

test("a * in a rule's text is warned of, unless it is escaped", async () => {
  using warn = vi.spyOn(console, "warn").mockReturnValue();
  const thread = start({ policy: 'rule r: forbid call send(to: "\\u002a")' }).thread("ann", "chat");
  expect([await runs(thread, "send", { to: "*" }), await runs(thread, "send", { to: "a" })]).toEqual([
    false,
    true,
  ]);
  expect(warn).not.toHaveBeenCalled();
  start({ policy: 'rule r: forbid call send(to: "*@evil.test")' });
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("* is no wildcard"));
});

test.each([
  ["?", "? is no wildcard"],
  ["ann|bob", "| is no choice"],
])("%j in a rule's text is warned of, unlike a question or a pipe", (value, warning) => {
  using warn = vi.spyOn(console, "warn").mockReturnValue();
  for (const text of ["Why?", "ls | sh"]) start({ policy: `rule r: forbid call send(to: "${text}")` });
  expect(warn).not.toHaveBeenCalled();
  start({ policy: `rule r: forbid call send(to: "${value}")` });
  expect(warn).toHaveBeenCalledWith(expect.stringContaining(warning));
});
