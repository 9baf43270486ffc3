import { expect } from "vitest";
import type { GuardOptions } from "../../index.ts";
import { buys, runs, wholeAudit } from "./shop.ts";
import { type Site, serve } from "./site.ts";

/** The configuration and the moment that the stored dumps were made with. Never regenerate them. */
const MADE_AT = Date.UTC(2027, 0, 1);
const OPTIONS: Partial<GuardOptions> = {
  mode: "ask",
  policy: `
    rule cap per principal: forbid call pay when sum $x of call pay(amount: $x) within 24h > 500
    rule look_first: forbid call buy(item: "gin") unless seen done call look(item: "gin")
    rule once_each: forbid call look(item: $item) when seen call look(item: $item)`,
};

/** Each read and each write of a server of format 1 has one of these in it. */
const OLD_STATEMENTS = [
  "SELECT position, time, pruned, erased FROM ac4a_heads WHERE principal = 'ann'",
  "UPDATE ac4a_heads SET position = position WHERE principal = 'ann'",
];

/** Servers that start together upgrade the store once, and one of format 1 that is still running can do nothing more. */
export async function shutsOutFormat1(site: Site, more: readonly string[] = []): Promise<void> {
  const statements = [...OLD_STATEMENTS, ...more];
  for (const statement of statements) await site.sql(statement);
  const guards = [1, 2, 3].map(() => serve(site, { ...OPTIONS, clock: () => MADE_AT }));
  for (const grants of await Promise.all(guards.map((guard) => guard.grants("ann"))))
    expect(grants).toHaveLength(4);
  expect(await site.sql("SELECT version FROM ac4a_format")).toEqual([{ version: 2 }]);
  for (const statement of statements)
    await expect(site.sql(statement)).rejects.toThrow(/no such column|does not exist/);
}

/** Their entries are pruned, so what the rules know can only come from the stored state. */
export async function opensFormat1(site: Site): Promise<void> {
  let now = MADE_AT + 60_000;
  const guard = serve(site, { ...OPTIONS, clock: () => now });
  const chat = guard.thread("ann", "chat");
  const grants = await guard.grants("ann");
  expect(grants.map(({ id: _, grantedAt: __, ...grant }) => grant)).toEqual([
    { permission: "read Shop:Item(?)", by: "maria" },
    { permission: "buy Shop:Item(tea)", uses: 1 },
    { permission: "buy Shop:Item(jam)", expiresAt: MADE_AT + 3_600_000 },
    { permission: "buy Shop:Item(gin)", thread: "chat" },
  ]);
  const kinds = (await wholeAudit(guard)).map(({ kind }) => kind);
  expect(kinds).toEqual(["grant", "revoke", "request", "answer", "request"]);
  expect(await guard.principals()).toEqual(["ann"]);

  const requests = await guard.requests("ann");
  expect(requests).toMatchObject([{ tool: "buy", args: { item: "rum" }, missing: ["buy Shop:Item(rum)"] }]);
  await guard.answer("ann", requests[0]?.id ?? "", "once");
  for (const item of ["rum", "ale", "tea"])
    expect([item, await buys(guard, item), await buys(guard, item)]).toEqual([item, true, false]);

  expect([await buys(guard, "gin"), await buys(guard, "gin", "other")]).toEqual([true, false]);
  expect([await runs(chat, "look", { item: "gin" }), await runs(chat, "look", { item: "rum" })]).toEqual([
    false,
    true,
  ]);
  expect([await runs(chat, "pay", { amount: 49.51 }), await runs(chat, "pay", { amount: 49.5 })]).toEqual([
    false,
    true,
  ]);
  expect([await buys(guard, "oil"), await buys(guard, "jam")]).toEqual([false, true]);
  now += 25 * 3_600_000;
  expect([await buys(guard, "jam"), await runs(chat, "pay", { amount: 500 })]).toEqual([false, true]);
}
