import { expect, test } from "vitest";
import { matchesOneGuard } from "../stores/test/model.ts";
import { buys, runs, shopGuard } from "../stores/test/shop.ts";
import { memoryStore } from "./memory-store.ts";
import type { Snapshot, Store } from "./store.ts";

const POLICY = `
  rule rate per principal: forbid call buy(item: $item) when count call buy(item: $item) within 3s > 2
  rule mixing: forbid buy Shop:Item(rum) when seen done buy Shop:Item(tea) since buy Shop:Item(jam)`;

test.each([
  ["grants alone", {}],
  ["rules", { policy: POLICY }],
  ["rules and standing grants", { policy: POLICY, grants: "buy Shop:Item(?)" }],
])("with %s, several guards on one store decide as one guard alone does", async (_, options) => {
  const store = memoryStore();
  await matchesOneGuard(() => store, 60, options);
});

test("a server that has missed many removals reads what changed, and not all that rules remember", async () => {
  const real = memoryStore();
  let rowsRead = 0;
  const counted = (snapshot: Snapshot) => {
    rowsRead += snapshot.rows.flat().length;
    return snapshot;
  };
  const store: Store = {
    ...real,
    read: async (...args) => counted(await real.read(...args)),
    locked: (owner, wanted, decide, within) =>
      real.locked(owner, wanted, (snapshot) => decide(counted(snapshot)), within),
  };
  const policy = "rule r: forbid call buy(item: $i) when seen call look(item: $i) since call pay(item: $i)";
  const start = () => shopGuard(store, { policy, grants: ["read Shop:Item(?)", "buy Shop:Item(?)"] });
  const [busy, idle] = [start(), start()];
  const callEach = (tool: string, from: number, count: number) =>
    Promise.all(
      Array.from({ length: count }, (_, at) => runs(busy.thread("ann", "chat"), tool, { item: from + at })),
    );
  await callEach("look", 0, 2_000);
  expect(await buys(idle, "0")).toBe(false);

  for (const from of [0, 300, 600]) {
    await callEach("pay", from, 300);
    rowsRead = 0;
    expect([await buys(idle, `${from + 299}`), await buys(idle, `${from + 300}`)]).toEqual([true, false]);
    expect(rowsRead).toBeGreaterThan(0);
    expect(rowsRead).toBeLessThan(100);
  }

  await callEach("pay", 900, 1_100);
  expect([await buys(idle, "900"), await buys(idle, "1999")]).toEqual([true, true]);
  const rows = (await real.read("ann", [{ thread: "chat", after: 0, limit: 100_000 }])).rows.flat();
  expect(rows.length).toBeLessThan(10);
});
