import { readFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { expect, onTestFinished, test } from "vitest";
import { createGuard, defineApp, memoryStore, type Store, segments, text } from "../../index.ts";
import { sqliteStore } from "../../stores/sqlite-store.ts";
import { runs } from "../../stores/test/shop.ts";
import { scratchFolder } from "../../stores/test/site.ts";

const Bills = defineApp("Bills", { actions: ["read"], resources: { Id: text(), Path: segments() } });

function setUp(policy: string, store: Store = memoryStore(), clock = () => Date.UTC(2027, 0, 2)) {
  const guard = createGuard({
    apps: [Bills],
    store,
    clock,
    grants: ["read Bills:Id(?)", "read Bills:Path(?)"],
    tools: { get: "read Bills:Id($id)", open: "read Bills:Path($id)", "*": [] },
    policy,
  });
  onTestFinished(() => guard.close());
  const thread = guard.thread("ann", "chat");
  const call = (tool: string, id: unknown) => runs(thread, tool, { id, page: 1 });
  return { guard, thread, call };
}

const FOUR_EYES = "rule four_eyes per principal: forbid call approve(id: $b) when seen call enter(id: $b)";
const SEVENS = ["007", "7.0", "+7", "7.", " 7", "7e0", "0x7", "７", "7\u200b", `${"0".repeat(500)}7`];
const ALIKE: [string, string][] = [
  ...SEVENS.map((each): [string, string] => ["7", each]),
  ["1000", "1,000"],
  ["Priv\u00e9", "Prive\u0301"],
  ["my notes", "my\u00a0notes"],
  ["Ann's", "Ann’s"],
];
const PAIRS = [...ALIKE, ["inv-7", "INV-7"], ["007", "+7"]].flatMap(([a, b]) => [
  [a, b],
  [b, a],
]);

test.each(PAIRS)("what restricts takes %j and %j for one value", async (first, second) => {
  const { call } = setUp(FOUR_EYES);
  expect([await call("approve", second), await call("enter", first)]).toEqual([true, true]);
  expect(await call("approve", second)).toBe(false);
});

test.each(PAIRS)("%j does not excuse %j", async (first, second) => {
  const { call } = setUp("rule r: forbid call pay(id: $b) unless seen call check(id: $b)");
  await call("check", first);
  expect(await call("pay", second)).toBe(false);
});

test("different values stay apart", async () => {
  const { call } = setUp(FOUR_EYES);
  for (const id of ["007", "12345678901234567890", "a b"]) await call("enter", id);
  for (const id of ["70", "-7", "7.01", "7a", "12345678901234567891", "ab"])
    expect([id, await call("approve", id)]).toEqual([id, true]);
});

test.each(ALIKE.filter(([, other]) => other.length < 200))(
  "a rule about %j meets %j, and an exception does not",
  async (name, other) => {
    const [written, needed] = [JSON.stringify(name), JSON.stringify(other)];
    for (const [event, id] of [
      [`read Bills:Id(${written})`, other],
      [`read Bills:Id(${needed})`, name],
      [`call get(id: ${written})`, other],
      [`call get(id: $x) where $x in ["z", ${written}]`, other],
    ]) {
      const { call } = setUp(`rule r: forbid ${event}`);
      expect([event, await call("get", id), await call("get", "9")]).toEqual([event, false, true]);
    }
    for (const event of [
      `read Bills:Id(?) except Bills:Id(${written})`,
      `call get(id: $x) where $x != ${written}`,
    ]) {
      const { call } = setUp(`rule r: forbid ${event}`);
      expect([event, await call("get", other), await call("get", name)]).toEqual([event, false, true]);
    }
  },
);

test("a spec keeps letter case apart, and a path meets the other form of its accents", async () => {
  const { call } = setUp("rule a: forbid read Bills:Id(x) rule b: forbid read Bills:Path(d/Priv\u00e9)");
  expect([await call("get", "X"), await call("open", "d/Prive/a")]).toEqual([true, true]);
  expect(await call("open", "d/Prive\u0301/a")).toBe(false);
});

test("a count adds up over spellings, and takes each call once", async () => {
  const { call } = setUp("rule r per thread: forbid read Bills:Id(7) when count read Bills:Id(7) > 2");
  expect([await call("get", "07"), await call("get", "7"), await call("get", "+7")]).toEqual([
    true,
    true,
    false,
  ]);
});

test.each(["", ", page: $p"])(
  "only the same spelling ends what restricts, and any ends an excuse%s",
  async (more) => {
    const lock = setUp(
      `rule r: forbid call use(id: $x${more}) when seen call lock(id: $x${more}) since call free(id: $x)`,
    ).call;
    await lock("lock", "007");
    await lock("free", "7");
    expect(await lock("use", "7")).toBe(false);
    await lock("free", "007");
    expect(await lock("use", "7")).toBe(true);

    const review = setUp(
      `rule r: forbid call push(id: $x${more}) unless seen call review(id: $x${more}) since call edit(id: $x)`,
    ).call;
    await review("review", "007");
    expect(await review("push", "007")).toBe(true);
    await review("edit", "+7");
    expect(await review("push", "007")).toBe(false);
  },
);

test("a flood of spellings all count, take bounded room, and leave with their window", async () => {
  let now = 0;
  const store = memoryStore();
  const { call } = setUp(
    "rule r per thread: forbid call pay(id: $x) when count call pay(id: $x) within 1m > 50",
    store,
    () => now,
  );
  const rows = async () =>
    (await store.read("ann", [{ thread: "chat", after: 0, limit: 1_000 }])).rows.flat();
  for (let zeros = 1; zeros <= 50; zeros++) expect(await call("pay", `${"0".repeat(zeros)}7`)).toBe(true);
  expect(await call("pay", 7)).toBe(false);
  expect((await rows()).filter(({ key }) => key.includes('7"')).length).toBeLessThan(20);
  now += 61_000;
  expect(await call("pay", 8)).toBe(true);
  expect((await rows()).filter(({ key }) => key.includes('7"'))).toEqual([]);
});

test("what format 1 stored under one spelling counts for all, and its rules keep their state", async () => {
  const path = `${scratchFolder()}/ac4a.db`;
  {
    using database = new DatabaseSync(path);
    // Made with the release, and pruned, so only the stored state can tell. Never regenerate it.
    database.exec(readFileSync(new URL("../test/format-1-spellings.sql", import.meta.url), "utf8"));
  }
  const { guard, thread, call } = setUp(
    `${FOUR_EYES}
    rule twice per thread: forbid read Bills:Id("a, b"|"c*") when count read Bills:Id("a, b"|"c*") > 2`,
    sqliteStore(path),
  );
  for (const id of ["007", "7", "+7", "Inv-1", "INV-1"])
    expect([id, await call("approve", id)]).toEqual([id, false]);
  expect(await call("approve", 8)).toBe(true);
  expect((await thread.rules()).map(({ inDoubt }) => inDoubt)).toEqual([false, false]);
  expect([await call("get", "c*"), await call("get", "c*")]).toEqual([true, false]);
  const [grant] = await guard.grants("ann");
  expect([grant?.permission, grant?.stale]).toEqual(["read Bills:Id(a, b)", undefined]);
});
