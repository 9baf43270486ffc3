import { expect } from "vitest";
import type { GuardOptions } from "../../index.ts";
import { ACME, buys, memberOf, runs } from "./shop.ts";
import { type Site, serve } from "./site.ts";

const HOUR = 3_600_000;

/** The configuration and the moment that the stored dumps were made with. Never regenerate them. */
const MADE_AT = Date.UTC(2027, 0, 1);
const OPTIONS: Partial<GuardOptions> = {
  policy: `
    rule budget per org: forbid call pay when sum $x of call pay(amount: $x) within 24h > 500
    rule rest per principal: forbid call buy(item: "gin") when seen done call look(item: "gin") within 10m
    rule once_each: forbid call look(item: $item) when seen call look(item: $item)`,
};

/**
 * Their entries are pruned. They hold a group's grants and budget, a rule that was reset, a call that never ended,
 * an ended thread, and Kim's journal, which runs a year ahead of the clock.
 */
export async function opensFormat2(site: Site): Promise<void> {
  let now = MADE_AT + 60_000;
  const guard = serve(site, { ...OPTIONS, clock: () => now });
  const [ann, bob] = [memberOf(guard, "ann"), memberOf(guard, "bob")];
  expect([await guard.principals(), await guard.groups("org")]).toEqual([["ann", "bob", "kim"], ["acme"]]);
  expect(await guard.grants(ACME)).toMatchObject([
    { permission: "read Shop:Item(?)", by: "maria" },
    { permission: "buy Shop:Item(gin)" },
    { permission: "buy Shop:Item(tea)", uses: 1 },
  ]);
  const tea = { item: "tea" };
  expect([await runs(bob, "buy", tea), await runs(ann, "buy", tea)]).toEqual([true, false]);
  const pays = (amount: number) => runs(bob, "pay", { amount });
  expect([await pays(49.51), await pays(49.5)]).toEqual([false, true]);
  const looks = (item: string, thread = ann) => runs(thread, "look", { item });
  expect([await looks("gin"), await looks("rum")]).toEqual([false, true]);
  expect([await looks("ale", memberOf(guard, "bob", "old")), await looks("ale", bob)]).toEqual([false, true]);

  const lapsing = async () => [
    await runs(ann, "buy", { item: "gin" }),
    await buys(guard, "jam", "chat", "kim"),
  ];
  expect(await lapsing()).toEqual([false, true]);
  now += 25 * HOUR;
  expect([...(await lapsing()), await pays(500)]).toEqual([true, false, true]);
}
