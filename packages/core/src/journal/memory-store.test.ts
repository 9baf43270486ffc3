import { expect, test } from "vitest";
import { ConfigError } from "../errors.ts";
import { storeSuite } from "../stores/store-suite.ts";
import { buys, shopGuard, wholeAudit } from "../stores/test/shop.ts";
import { memoryStore } from "./memory-store.ts";
import type { Store } from "./store.ts";

for (const { name, run } of storeSuite(() => memoryStore())) test(name, run);

test("the suite fails a store that commits on any base", async () => {
  function careless(): Store {
    const store = memoryStore();
    const commit: Store["commit"] = async (principal, given) =>
      store.commit(principal, { ...given, base: (await store.read(principal, [])).head.position });
    return { ...store, commit };
  }
  const check = storeSuite(careless).find(({ name }) => name.includes("any other base"));
  await expect(check?.run()).rejects.toThrow();
});

test("only the latest entries of all principals are kept, and grants outlive theirs", async () => {
  const guard = shopGuard(memoryStore({ maxEntries: 10 }));
  await guard.grant("ann", "buy Shop:Item(tea)", { uses: 1 });
  for (let at = 0; at < 30; at++) await buys(guard, "rum", "chat", "bob");
  expect(await wholeAudit(guard)).toEqual([]);
  expect((await wholeAudit(guard, "bob")).map(({ position }) => position)).toEqual([
    21, 22, 23, 24, 25, 26, 27, 28, 29, 30,
  ]);
  expect([await buys(guard), await buys(guard)]).toEqual([true, false]);
});

test("a large entry counts as several", async () => {
  const guard = shopGuard(memoryStore({ maxEntries: 100 }));
  for (let at = 0; at < 30; at++) await buys(guard, "x".repeat(20_000));
  expect(await wholeAudit(guard)).toHaveLength(2);
});

test.each([0, -1, Number.NaN])("a bound of %d is a mistake", (maxEntries) => {
  expect(() => memoryStore({ maxEntries })).toThrow(ConfigError);
});
