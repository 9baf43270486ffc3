import { chmodSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { ConfigError, type EntryQuery, StoreError } from "../index.ts";
import { SqliteFile } from "./sqlite-file.ts";
import { sqliteStore } from "./sqlite-store.ts";
import { testDatabase } from "./test/database-suite.ts";
import { opensFormat1, shutsOutFormat1 } from "./test/format-1.ts";
import { opensFormat2 } from "./test/format-2.ts";
import { survivesKills } from "./test/kill-rounds.ts";
import { statementsFor } from "./test/plans.ts";
import { buys, runs } from "./test/shop.ts";
import { type Site, scratchFolder, serve, sqliteSite } from "./test/site.ts";

const TEA = "buy Shop:Item(tea)";

const filesOf = ({ address }: Pick<Site, "address">) =>
  readdirSync(dirname(address)).map((name) => join(dirname(address), name));

/** Closing any handle on the shared-memory file would drop this process's locks on it. It holds no data. */
const bytesOf = (site: Site) =>
  filesOf(site)
    .filter((file) => !file.endsWith("-shm"))
    .map((file) => readFileSync(file, "latin1"))
    .join("");

testDatabase(sqliteSite);

async function storedSite(format: number): Promise<Site> {
  const site = await sqliteSite();
  const database = new DatabaseSync(site.address);
  database.exec(readFileSync(new URL(`test/format-${format}.sqlite.sql`, import.meta.url), "utf8"));
  database.close();
  return site;
}

test("a stored file of format 1 opens whole", async () => opensFormat1(await storedSite(1)));

test("a stored file of format 2 opens whole", async () => opensFormat2(await storedSite(2)));

test("the upgrade from format 1 stops the servers of that format", async () =>
  shutsOutFormat1(await storedSite(1)));

test("nothing acknowledged is lost when processes are killed", async () => {
  await survivesKills(await sqliteSite(), 2);
});

test.each(["a new folder", "an empty file that all may read"])(
  "the files are private, starting from %s",
  async (start) => {
    const address = join(scratchFolder(), start === "a new folder" ? "data/ac4a.db" : "ac4a.db");
    if (start !== "a new folder") writeFileSync(address, "", { mode: 0o644 });
    await serve({ address }).grant("ann", TEA);
    expect(filesOf({ address }).map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600, 0o600]);
  },
);

test("a store that was restored with a wide mode is closed to all but its owner and group", async () => {
  const site = await sqliteSite();
  await serve(site).grant("ann", TEA);
  for (const file of filesOf(site)) chmodSync(file, 0o664);
  expect(await buys(serve(site))).toBe(true);
  expect(filesOf(site).map((file) => statSync(file).mode & 0o777)).toEqual([0o660, 0o660, 0o660]);
});

test("a missing path is a mistake, and :memory: makes no file", async () => {
  for (const path of [undefined, "", " "]) expect(() => sqliteStore(path as string)).toThrow(ConfigError);
  expect([":memory:", "ac4a.db"].map((path) => sqliteStore(path).volatile)).toEqual([true, false]);
  const guard = serve({ address: ":memory:" });
  await guard.grant("ann", TEA);
  expect(await buys(guard)).toBe(true);
  expect(readdirSync(".")).not.toContain(":memory:");
});

test("not a byte of a newer file changes", async () => {
  const site = await sqliteSite();
  await site.sql("CREATE TABLE ac4a_format AS SELECT 3 AS version");
  const before = bytesOf(site);
  await expect(serve(site).grant("ann", TEA)).rejects.toThrow(/format 3/);
  expect(bytesOf(site)).toBe(before);
});

test.each([
  ["is not a database", (bytes: Buffer) => Buffer.alloc(bytes.length, "x")],
  ["has lost its pages", (bytes: Buffer) => Buffer.from(bytes).fill(0xff, 8_192)],
  ["is cut short", (bytes: Buffer) => bytes.subarray(0, 10_000)],
])("a file that %s refuses calls until it is restored", async (_, damage) => {
  const site = await sqliteSite();
  const first = serve(site);
  await first.grant("ann", TEA);
  await first.close();
  const backup = readFileSync(site.address);
  writeFileSync(site.address, damage(backup));
  const guard = serve(site);
  await expect(buys(guard)).rejects.toThrow(StoreError);
  expect(readFileSync(site.address).equals(damage(backup))).toBe(true);
  writeFileSync(site.address, backup);
  expect(await buys(guard)).toBe(true);
});

test("a server whose file is deleted stops using its grants, and joins the new file", async () => {
  const site = await sqliteSite();
  const guard = serve(site);
  await guard.grant("ann", TEA);
  for (const file of filesOf(site)) rmSync(file);
  await expect(buys(guard)).rejects.toThrow(StoreError);
  expect(await buys(guard)).toBe(false);
  await serve(site).grant("ann", TEA);
  expect(await buys(guard)).toBe(true);
});

test("the arguments of ended requests leave the file, however its pages were split and merged", async () => {
  const site = await sqliteSite();
  const guard = serve(site, { mode: "ask" });
  const sizes = await fc.sample(fc.noBias(fc.nat(6)), { numRuns: 300 });
  const ask = (size: number, at: number) =>
    runs(guard.thread(`p${at % 7}`, `t${at}`), "buy", {
      item: "tea",
      note: `secret-${at};`.repeat(1 + size),
    });
  await Promise.all(sizes.map(ask));
  const requests = await guard.allRequests();
  const secrets = () => new Set(bytesOf(site).match(/secret-\d+;/g));
  expect(secrets().size).toBeGreaterThan(290);
  for (const [at, { principal, id }] of requests.entries()) {
    if (at % 5) await guard.answer(principal, id, at % 2 ? "once" : "deny");
  }
  const waiting = JSON.stringify(await guard.allRequests());
  expect([...secrets()].filter((secret) => !waiting.includes(secret))).toEqual([]);
});

test("arguments that a reader kept in the log leave once it has finished", async () => {
  const site = await sqliteSite();
  const guard = serve(site, { mode: "ask" });
  await runs(guard.thread("ann", "chat"), "buy", { item: "tea", note: "secret" });
  const [request] = await guard.requests("ann");
  await site.sql("BEGIN");
  await site.sql("SELECT * FROM ac4a_state");
  await guard.answer("ann", request?.id ?? "", "deny");
  expect(bytesOf(site)).toContain("secret");
  await site.sql("ROLLBACK");
  await vi.waitFor(() => expect(bytesOf(site).includes("secret")).toBe(false), 30_000);
});

test("an erased principal's data leaves the file while it is open", async () => {
  const site = await sqliteSite();
  const guard = serve(site, { grants: "buy Shop:Item(?)" });
  const principals = Array.from({ length: 12 }, (_, at) => `p${at}`);
  for (const [at, pick] of (await fc.sample(fc.noBias(fc.nat(11)), { numRuns: 1_500 })).entries()) {
    const mark = `of-p${pick};`;
    if (at % 3) await buys(guard, mark.repeat(1 + (at % 9)), `${mark}${at % 5}`, `p${pick}`);
    else await guard.grant(`p${pick}`, `read Shop:Item("${mark}${at}")`);
  }
  const left = () => principals.filter((principal) => bytesOf(site).includes(`of-${principal};`));
  expect(left()).toEqual(principals);
  for (const principal of principals.slice(0, 9)) await guard.erase(principal);
  expect(left()).toEqual(principals.slice(9));
});

test("calls and other erasures go on while a principal is erased, and lose no entry", async () => {
  const site = await sqliteSite();
  const start = () => serve(site, { grants: "buy Shop:Item(?)" });
  const [one, two, busy] = [start(), start(), start()];
  for (const principal of ["a", "m", "n", "z"])
    await one.grant(
      principal,
      Array.from({ length: 1_200 }, (_, at) => `read Shop:Item(of-${principal}-${at})`),
    );
  let [isErasing, calls] = [true, 0];
  const erased = Promise.all([one.erase("m"), sleep(30).then(() => two.erase("n"))]).finally(() => {
    isErasing = false;
  });
  for (; isErasing; calls++)
    await Promise.all([buys(busy, "tea", "chat", "a"), buys(busy, "tea", "chat", "z"), sleep(1)]);
  await erased;
  await busy.close();
  const counts = await site.sql("SELECT principal, count(*) AS entries FROM ac4a_entries GROUP BY 1");
  expect(counts).toEqual(["a", "z"].map((principal) => ({ principal, entries: 1_200 + 2 * calls })));
  expect([calls > 2, /of-[mn]-/.test(bytesOf(site))]).toEqual([true, false]);
  expect(await site.sql("SELECT name FROM sqlite_schema WHERE tbl_name LIKE 'ac4a_entries%'")).toHaveLength(
    3,
  );
});

test("no copy of a removed request stays in a page that it was moved out of", async () => {
  const site = await sqliteSite();
  const store = sqliteStore(site.address);
  const live = new Map<number, string>();
  const keys = fc.noBias(fc.uniqueArray(fc.nat(2_000), { minLength: 200, maxLength: 200 }));
  for (const [base, toggled] of (await fc.sample(keys, { numRuns: 50 })).entries()) {
    const rows = toggled.map((key) => {
      if (!live.delete(key)) live.set(key, `secret-${base}-${key};`.repeat(1 + (key % 20)));
      return { thread: "", table: "requests", key: String(key), value: live.get(key) };
    });
    const entries = [{ kind: "mode", mode: "ask", position: base + 1, time: 0, thread: "" } as const];
    await store.commit("ann", { base, entries, rows });
  }
  const secrets = (text: string) => new Set(text.match(/secret-[\d-]+;/g));
  expect(secrets(bytesOf(site))).toEqual(secrets([...live.values()].join()));
  await store.close();
});

test("every filter of the audit, and the list of all requests, is a search of the index made for it", async () => {
  const file = new SqliteFile(":memory:");
  for (const { filter, statement } of await statementsFor(1_000, async (each) => file.run(...each))) {
    const [sql, ...values] = statement;
    const steps = file.run(`EXPLAIN QUERY PLAN ${sql}`, ...values).map(({ detail }) => String(detail));
    const { thread, verdict } = filter as EntryQuery;
    const range = `(principal=? AND ${thread ? "thread=? AND " : ""}${thread || verdict ? "verdict=? AND " : ""}position>? AND position<?)`;
    const allowed = [range, "(principal=? AND position=?)", "(name=?)"];
    const reads = steps.filter((step) => /ac4a_(entries|state)/.test(step));
    expect(reads).not.toEqual([]);
    expect(reads.filter((step) => !allowed.some((search) => step.endsWith(search)))).toEqual([]);
  }
  file.close();
});
