import { expect, test } from "vitest";
import { buys, runs } from "./shop.ts";
import { type CreateSite, serve } from "./site.ts";
import { startWorkers } from "./workers.ts";

const CAP = "rule cap per principal: forbid call pay when sum $x of call pay(amount: $x) within 24h > 500";
const NO_RUM_AFTER_TEA = "rule mixing: forbid buy Shop:Item(rum) when seen done buy Shop:Item(tea)";

/** What rules remember holds across processes, restarts, pruning and eviction. */
export function testHistory(createSite: CreateSite): void {
  test("twenty parallel payments from four processes never pass a cap", async () => {
    const site = await createSite();
    const workers = await startWorkers(4, site, { policy: CAP });
    const guard = serve(site, { policy: CAP });
    const pays = (amount: number) => runs(guard.thread("ann", "chat"), "pay", { amount });
    for (let round = 0; round < 3; round++) {
      const paid = await Promise.all(workers.map((worker) => worker.run("payAtOnce", Array(5).fill(40))));
      expect(paid.flat().filter(Boolean)).toHaveLength(12);
      expect([await pays(20.01), await pays(20), await pays(0.01)]).toEqual([false, true, false]);
      await guard.erase("ann");
    }
  });

  test("what rules remember outlasts pruning, on an idle server and on a new one", async () => {
    const site = await createSite();
    const start = () => serve(site, { policy: `${CAP}\n${NO_RUM_AFTER_TEA}`, grants: "buy Shop:Item(?)" });
    const [busy, idle] = [start(), start()];
    expect(await buys(idle, "rum")).toBe(true);
    await idle.audit("ann");
    expect([await buys(busy), await runs(busy.thread("ann", "chat"), "pay", { amount: 450 })]).toEqual([
      true,
      true,
    ]);
    expect(await busy.prune({ before: Date.now() + 60_000 })).toBeGreaterThan(0);
    for (const guard of [idle, start()]) {
      const pays = (amount: number) => runs(guard.thread("ann", "other"), "pay", { amount });
      expect([await buys(guard, "rum"), await buys(guard, "rum", "other")]).toEqual([false, true]);
      expect([await pays(51), await pays(25)]).toEqual([false, true]);
    }
  });

  test("a thread that comes back after eviction has its history, grants and uses", async () => {
    const guard = serve(await createSite(), { policy: NO_RUM_AFTER_TEA, grants: "buy Shop:Item(rum)" });
    await guard.grant("ann", "buy Shop:Item(tea)", { uses: 2, thread: "chat" });
    expect([await buys(guard, "rum"), await buys(guard)]).toEqual([true, true]);
    await Promise.all(Array.from({ length: 10_500 }, (_, at) => guard.thread("ann", `t${at}`).check("pay")));
    expect([await buys(guard, "rum"), await buys(guard), await buys(guard)]).toEqual([false, true, false]);
  });

  test("an outcome that cannot be recorded hides no result, and rules hold it in doubt", async () => {
    const site = await createSite();
    const policy = `${NO_RUM_AFTER_TEA}\nrule first: forbid buy Shop:Item(jam) unless seen done buy Shop:Item(tea)`;
    const options = { policy, grants: "buy Shop:Item(?)" };
    const other = serve(site, options);
    expect(await buys(other, "rum")).toBe(true);
    const guard = serve(site, { ...options, storeTimeout: 1_000 });
    const buy = () => site.lock().then(() => "receipt");
    expect(await guard.thread("ann", "chat").run("buy", { item: "tea" }, buy)).toBe("receipt");
    await guard.close();
    await site.sql("ROLLBACK");
    expect([await buys(other, "rum"), await buys(other, "jam")]).toEqual([false, false]);
    expect([await buys(other), await buys(other, "jam")]).toEqual([true, true]);
  });
}
