import { expect, test } from "vitest";
import { type AuditQuery, defineApp, type Entry, text } from "../../index.ts";
import { matchesOneGuard } from "./model.ts";
import { openStore } from "./open-store.ts";
import { buys, runs, wholeAudit } from "./shop.ts";
import { type CreateSite, serve } from "./site.ts";

const HOUR = 3_600_000;
const TEA = "buy Shop:Item(tea)";

/** What holds when several guards share a store. */
export function testSharing(createSite: CreateSite): void {
  test("several guards decide as one guard alone does", async () => {
    const { address } = await createSite();
    await matchesOneGuard(() => openStore(address), 6);
  });

  test("a grant and a revocation bind the next call on another server", async () => {
    const site = await createSite();
    const [here, there] = [serve(site), serve(site)];
    expect(await buys(there)).toBe(false);
    const { id } = await here.grant("ann", TEA);
    expect(await buys(there)).toBe(true);
    await here.revoke("ann", id);
    expect((await there.thread("ann", "chat").check("buy", { item: "tea" })).allowed).toBe(false);
    expect(await buys(there)).toBe(false);
  });

  test("the same unlimited permission is stored once, even if two servers grant it at once", async () => {
    const site = await createSite();
    const [here, there] = [serve(site), serve(site)];
    const [one, other] = await Promise.all([
      here.grant("ann", TEA),
      there.grant("ann", "BUY shop:item( tea )"),
    ]);
    expect(other).toEqual(one);
    expect(await here.grants("ann")).toEqual([one]);
    await there.revoke("ann", one.id);
    expect(await buys(here)).toBe(false);
  });

  test("a sub-agent has no more than its parent, shares its uses, and loses what is revoked", async () => {
    const site = await createSite();
    const [here, there] = [serve(site), serve(site)];
    const { id } = await here.grant("ann", "buy Shop:Item(tea|rum)");
    await here.grant("ann", "buy Shop:Item(jam)", { uses: 1 });
    const child = there.thread("ann", "chat").delegate("shopper", "buy Shop:Item(tea|jam|gin)");
    const childBuys = (item: string) => runs(child, "buy", { item });
    expect(await Promise.all(["tea", "jam", "rum", "gin"].map(childBuys))).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect([await buys(here, "rum"), await buys(here, "jam")]).toEqual([true, false]);
    await here.revoke("ann", id);
    expect(await childBuys("tea")).toBe(false);
    await here.grant("ann", "buy Shop:Item(gin)");
    expect(await childBuys("gin")).toBe(true);
  });

  test.each([1, 40, 70])(
    "pruning changes no verdict for a server that slept through %i revocations",
    async (count) => {
      const site = await createSite();
      const [busy, idle] = [serve(site), serve(site)];
      const items = Array.from({ length: count }, (_, at) => `buy Shop:Item(${at})`);
      const doomed = await busy.grant("ann", items);
      await busy.grant("ann", TEA, { uses: 3, thread: "chat" });
      expect([await buys(idle, "0"), await buys(idle)]).toEqual([true, true]);
      await idle.audit("ann");

      for (const { id } of doomed) await busy.revoke("ann", id);
      expect(await buys(busy)).toBe(true);
      const { length } = await wholeAudit(busy);
      expect(await busy.prune({ before: Date.now() + HOUR })).toBe(length);
      expect(await site.sql("SELECT position FROM ac4a_entries")).toEqual([]);
      expect([await buys(idle, "0"), await buys(idle), await buys(idle)]).toEqual([false, true, false]);
    },
  );

  test("erasing a principal reaches every server's cache, and touches nobody else", async () => {
    const site = await createSite();
    const [here, there] = [serve(site, { mode: "ask" }), serve(site, { mode: "ask" })];
    for (const principal of ["ann", "bob"]) {
      await here.grant(principal, TEA);
      await here.grant(principal, "buy Shop:Item(jam)", { thread: "chat" });
      const bought = await Promise.all(
        ["tea", "jam", "rum"].map((item) => buys(there, item, "chat", principal)),
      );
      expect(bought).toEqual([true, true, false]);
    }
    await there.audit("ann");
    await here.erase("ann");

    for (const table of ["ac4a_entries", "ac4a_state"])
      expect(await site.sql(`SELECT DISTINCT principal FROM ${table}`)).toEqual([{ principal: "bob" }]);
    expect(await there.principals()).toEqual(["bob"]);
    expect((await there.allRequests()).map(({ principal }) => principal)).toEqual(["bob"]);
    expect([await buys(there), await buys(there, "jam"), await buys(here)]).toEqual([false, false, false]);
    expect(await buys(there, "jam", "chat", "bob")).toBe(true);
    await here.grant("ann", TEA);
    expect(await buys(there)).toBe(true);
  });

  test("a grant that no longer fits its app grants nothing, is listed as stale and breaks nothing", async () => {
    const site = await createSite();
    const [old] = await serve(site).grant("ann", ["buy Shop:Item(?)", "read Shop:Item(?)"]);
    const Renamed = defineApp("Shop", { actions: ["read", "buy"], resources: { Product: text() } });
    const renamed = serve(site, { apps: [Renamed], tools: { buy: "buy Shop:Product($item)" } });
    expect(await buys(renamed)).toBe(false);
    await renamed.grant("ann", "buy Shop:Product(tea)");
    expect(await buys(renamed)).toBe(true);
    const stale = (await renamed.grants("ann")).flatMap((grant) => grant.stale ?? []);
    expect(stale).toEqual([expect.stringContaining("Item"), expect.stringContaining("Item")]);
    expect(await buys(serve(site), "rum")).toBe(true);
    expect(await renamed.revoke("ann", old?.id ?? "")).toBe(true);
    expect(await buys(serve(site), "rum")).toBe(false);
  });

  test("a clock that steps back revives no grant: not here, on a slow server, or after pruning", async () => {
    const site = await createSite();
    const start = Date.UTC(2026, 0);
    let now = start;
    const guard = serve(site, { clock: () => now });
    const slow = serve(site, { clock: () => start });
    await guard.grant("ann", TEA, { expiresIn: "1h" });
    await guard.grant("ann", "buy Shop:Item(jam)", { expiresIn: "1h", thread: "other" });
    expect([await buys(guard), await buys(slow, "jam", "other")]).toEqual([true, true]);

    now = start + 2 * HOUR;
    expect((await guard.thread("ann", "chat").check("buy", { item: "tea" })).allowed).toBe(false);
    now = start;
    expect(await buys(guard)).toBe(false);
    await guard.prune({ before: start + 3 * HOUR });
    const restarted = serve(site, { clock: () => start });
    expect(await restarted.grants("ann")).toEqual([]);
    for (const server of [slow, restarted])
      expect([await buys(server), await buys(server, "jam", "other")]).toEqual([false, false]);
  });

  test("the audit is paged by thread, time and verdict, in both directions", async () => {
    let now = Date.UTC(2026, 0);
    const [from, to] = [now + 4 * HOUR, now + 20 * HOUR];
    const guard = serve(await createSite(), { clock: () => now });
    await guard.grant("ann", TEA);
    for (let at = 0; at < 24; at++, now += HOUR)
      await buys(guard, at % 3 ? "tea" : "rum", at % 2 ? "a" : "b");

    async function paged(query: AuditQuery): Promise<Entry[]> {
      const { entries, next } = await guard.audit("ann", { ...query, limit: 2 });
      return next ? [...entries, ...(await paged({ ...query, cursor: next }))] : entries;
    }
    const all = await wholeAudit(guard);
    expect(all).toHaveLength(1 + 16 * 2 + 8);
    expect(await paged({})).toEqual(all);
    expect(await paged({ thread: "a", first: "newest" })).toEqual(
      all.filter(({ thread }) => thread === "a").reverse(),
    );
    const refused = await paged({ thread: "b", verdict: "refused", from, to });
    expect(refused.map(({ time }) => new Date(time).getUTCHours())).toEqual([6, 12, 18]);
  });
}
