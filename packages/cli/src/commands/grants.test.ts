import { memoryStore } from "@ac4a/core";
import { expect, it } from "vitest";
import { NOON, office } from "../test/office.ts";

it("lets a call through once it is granted, and stops it once that is revoked", async () => {
  const { ac4a, json, call } = office({ mode: "skip" });
  expect(await call("read", { id: "a" })).toBe(false);
  const [{ id }] = await json("grant", "ann", "READ", "office:doc(a)");
  expect(await call("read", { id: "a" })).toBe(true);
  expect((await ac4a("grants", "ann")).out).toBe(`${id}  read Office:Doc(a)\n`);
  expect((await ac4a("revoke", "ann", id.slice(0, 8))).code).toBe(0);
  expect(await call("read", { id: "a" })).toBe(false);
});

it("refuses a grant with *, and gives the spelling that works", async () => {
  const { ac4a, held, call } = office({ mode: "skip" });
  const { code, err } = await ac4a("grant", "ann", "read Office:Doc(*)");
  expect(err).toContain("For every value, write ?");
  expect([code, await held(), await call("read", { id: "a" })]).toEqual([2, [], false]);
  await ac4a("grant", "ann", "read Office:Doc(?)");
  expect(await call("read", { id: "a" })).toBe(true);
});

it("stores limits and who granted", async () => {
  const { ac4a, json } = office();
  await ac4a(
    "grant",
    "ann",
    "read Office:Doc(a)",
    "--uses",
    "2",
    "--expires-in",
    "1h",
    "--thread",
    "t",
    "--as",
    "maria",
  );
  expect(await json("grants", "ann")).toMatchObject([
    { uses: 2, expiresAt: NOON + 3_600_000, thread: "t", by: "maria" },
  ]);
});

it.each([
  ["--uses", "0"],
  ["--uses", "1.5"],
  ["--expires-in", "soon"],
  ["--expires-at", "2026-07-01"],
  ["--expires", "1h"],
])("grants nothing with %s %s", async (...flag) => {
  const { ac4a, held } = office();
  const { code, err } = await ac4a("grant", "ann", "read Office:Doc(a)", ...flag);
  expect([code, await held()]).toEqual([2, []]);
  expect(err).toMatch(/^error: /);
  expect(err).not.toMatch(/^\s+at /m);
});

it.each([
  "read Office:Doc(a)\nread Office:Doc(é)\n",
  "\uFEFF# Ours\r\n\r\n  read Office:Doc(a) \r\n\t\r\nread Office:Doc(é)",
  "read Office:Doc(a)\rread Office:Doc(é)\r",
])("reads the file %j", async (content) => {
  const { ac4a, file, held } = office();
  await ac4a("grant", "ann", "--file", file("g.txt", content));
  expect(await held()).toEqual(["read Office:Doc(a)", "read Office:Doc(é)"]);
});

it("grants nothing from a file with a bad line, and names each such line", async () => {
  const { ac4a, file, held } = office();
  const name = file("g.txt", "read Office:Doc(a)\r\n\r\nread Ofice:Doc(b)\r\npay Office:Amount(x)");
  const { code, err } = await ac4a("grant", "ann", "-f", name);
  expect([code, await held()]).toEqual([2, []]);
  expect(err).toMatch(/g\.txt:3: .*Choose from: Office.*\ng\.txt:4: /);
});

it("names the cause when a file is absent or is not UTF-8", async () => {
  const { ac4a, file, held } = office();
  expect((await ac4a("grant", "ann", "-f", "no.txt")).err).toBe(
    "error: Cannot read no.txt: no such file or directory.\n",
  );
  const latin = file("g.txt", Buffer.from("read Office:Doc(é)", "latin1"));
  expect((await ac4a("grant", "ann", "-f", latin)).err).toContain("Save it as UTF-8");
  expect(await held()).toEqual([]);
});

it("revokes by permission or all, and nothing if one of them is not held", async () => {
  const { ac4a, held } = office();
  await ac4a("grant", "ann", "read Office:Doc(a)", "read Office:Doc(b)");
  await ac4a("grant", "ann", "read Office:Doc(a)", "--uses", "1");
  expect((await ac4a("revoke", "ann", "read Office:Doc(a)", "read Office:Doc(c)")).code).toBe(1);
  expect((await ac4a("revoke", "ann")).code).toBe(2);
  expect(await held()).toHaveLength(3);
  await ac4a("revoke", "ann", "read office:doc(a)");
  expect(await held()).toEqual(["read Office:Doc(b)"]);
  await ac4a("revoke", "ann", "--all");
  expect(await held()).toEqual([]);
});

it("warns when a revocation leaves the access in place", async () => {
  const { ac4a } = office({ grants: "read Office:Doc(c)" });
  await ac4a(
    "grant",
    "ann",
    "read Office:Doc(a|z)",
    ..."abc".split("").map((id) => `read Office:Doc(${id})`),
  );
  const revoke = async (id: string) => (await ac4a("revoke", "ann", `read Office:Doc(${id})`)).err;
  expect(await revoke("a")).toContain("other grants still cover read Office:Doc(a)");
  expect(await revoke("b")).toBe("");
  expect(await revoke("c")).toContain("other grants still cover read Office:Doc(c)");
});

it("says that a store in memory keeps nothing", async () => {
  expect((await office({ store: memoryStore() }).ac4a("grants", "ann")).err).toContain("nothing is kept");
  expect((await office().ac4a("grants", "ann")).err).toBe("");
});
