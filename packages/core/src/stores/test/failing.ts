import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { type Store, StoreError } from "../../index.ts";
import { openStore } from "./open-store.ts";
import { buys, wholeAudit } from "./shop.ts";
import { type CreateSite, serve } from "./site.ts";

const TEA = "buy Shop:Item(tea)";

/** What holds when a store fails in a way that any database can. */
export function testFailing(createSite: CreateSite): void {
  test("a locked store refuses calls with a StoreError, uses nothing up, and then serves again", async () => {
    const site = await createSite();
    await serve(site).grant("ann", TEA, { uses: 2 });
    const guard = serve(site, { storeTimeout: 1_000 });
    expect(await buys(guard)).toBe(true);
    await guard.audit("ann");

    await site.lock();
    let ticks = 0;
    const ticking = setInterval(() => ticks++, 1);
    const calls = Array.from({ length: 1_200 }, () =>
      buys(guard).catch((error) => error instanceof StoreError && "failed"),
    );
    expect(new Set(await Promise.all(calls))).toEqual(new Set(["failed"]));
    clearInterval(ticking);
    expect(ticks, "the event loop's turns").toBeGreaterThan(3);

    // A busy database gives up on a write some time after the guard has.
    await sleep(1_000);
    await site.sql("ROLLBACK");
    expect([await buys(guard), await buys(guard)]).toEqual([true, false]);
  });

  test("a call waits for a lock that is soon released", async () => {
    const site = await createSite();
    const guard = serve(site);
    await guard.grant("ann", TEA);
    await site.lock();
    const [bought] = await Promise.all([buys(guard), sleep(50).then(() => site.sql("ROLLBACK"))]);
    expect(bought).toBe(true);
  });

  test.each([
    [
      "a row that is still JSON",
      `ac4a_state SET data = replace(data, '"uses":1', '"uses":9')`,
      `ac4a_state SET data = replace(data, '"uses":9', '"uses":1')`,
    ],
    ["a row that is not JSON", "ac4a_state SET data = 'x' || data", "ac4a_state SET data = substr(data, 2)"],
    ["a head", "ac4a_heads SET position = -position", "ac4a_heads SET position = -position"],
  ])("damage to %s is a StoreError until it is repaired", async (_, damage, repair) => {
    const site = await createSite();
    await serve(site).grant("ann", TEA, { uses: 1 });
    await site.sql(`UPDATE ${damage}`);
    const guard = serve(site);
    await expect(buys(guard)).rejects.toThrow(StoreError);
    await expect(guard.grants("ann")).rejects.toThrow(/"ann" is corrupt/);
    await guard.grant("bob", TEA);
    expect(await buys(guard, "tea", "chat", "bob")).toBe(true);
    await site.sql(`UPDATE ${repair}`);
    expect([await buys(guard), await buys(guard)]).toEqual([true, false]);
  });

  test("a damaged entry is not passed off as the audit", async () => {
    const site = await createSite();
    const guard = serve(site);
    await guard.grant("ann", TEA);
    await site.sql("UPDATE ac4a_entries SET data = replace(data, 'tea', 'rum')");
    await expect(guard.audit("ann")).rejects.toThrow(/corrupt/);
  });

  test("a newer format is refused with a clear message and left untouched", async () => {
    const site = await createSite();
    await site.sql("CREATE TABLE ac4a_format (version INTEGER)");
    await site.sql("INSERT INTO ac4a_format VALUES (3)");
    const guard = serve(site, { grants: TEA });
    await expect(buys(guard)).rejects.toThrow(StoreError);
    await expect(guard.erase("ann")).rejects.toThrow(/format 3.*reads format 2.*Upgrade/);
    expect(await site.sql("SELECT version FROM ac4a_format")).toEqual([{ version: 3 }]);
    await expect(site.sql("SELECT * FROM ac4a_heads")).rejects.toThrow(/ac4a_heads/);
  });

  test.each(["commit", "locked"] as const)(
    "a lost acknowledgement of %s counts the call once",
    async (method) => {
      const site = await createSite();
      const store = openStore(site.address);
      let losses = 0;
      async function lossy(...args: unknown[]) {
        const answer = await Reflect.apply(store[method], store, args);
        if (losses && losses--) throw new Error("The connection broke.");
        return answer;
      }
      const guard = serve({ ...store, [method]: lossy } as Store);
      await guard.grant("ann", TEA, { uses: 2 });
      await guard.thread("ann", "chat").check("pay");
      if (method === "locked") await serve(site).grant("ann", "read Shop:Item(?)");
      losses = 1;
      expect([await buys(guard), await buys(guard), await buys(guard)]).toEqual([true, true, false]);
      expect(losses).toBe(0);
      expect((await wholeAudit(guard)).filter(({ kind }) => kind === "call")).toHaveLength(2);
    },
  );

  test("a tool's result is returned although its outcome cannot be recorded", async () => {
    const site = await createSite();
    await serve(site).grant("ann", TEA);
    const guard = serve(site, { storeTimeout: 1_000 });
    const result = await guard.thread("ann", "chat").run("buy", { item: "tea" }, async () => {
      await site.lock();
      return "receipt";
    });
    expect(result).toBe("receipt");
    expect((await wholeAudit(guard)).map(({ kind }) => kind)).toEqual(["grant", "call"]);
    await site.sql("ROLLBACK");
    expect(await buys(guard)).toBe(true);
  });
}
