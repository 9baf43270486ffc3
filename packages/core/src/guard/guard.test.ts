import { describe, expect, test } from "vitest";
import { any, ConfigError, defineApp, memoryStore, oneOf, SpecError, StoreError } from "../index.ts";
import { fail, HOUR, openShop, Shop } from "./test/shop.ts";

const A = { order: "a" };

describe("grants", () => {
  test("a grant holds for its principal and action only, until it is revoked", async () => {
    const { guard, call } = openShop();
    expect(await call("view", A)).toBe("not-granted");
    const grant = await guard.grant("ann", " READ shop:order( a ) ");
    expect(grant.permission).toBe("read Shop:Order(a)");
    expect(await call("view", A)).toBe("ran");
    expect(await call("refund", A)).toBe("not-granted");
    expect(await call("view", A, { on: guard.thread("bob", "chat") })).toBe("not-granted");
    expect(await guard.revoke("bob", grant.id)).toBe(false);
    expect([await guard.revoke("ann", grant.id), await guard.revoke("ann", grant.id)]).toEqual([true, false]);
    expect(await call("view", A)).toBe("not-granted");
  });

  test("granting twice leaves nothing behind after one revocation", async () => {
    const { guard, call } = openShop();
    await guard.grant("ann", "read Shop:Order(a)");
    await guard.revoke("ann", (await guard.grant("ann", Shop.read.Order("a"))).id);
    expect(await call("view", A)).toBe("not-granted");
  });

  test("a grant for a thread holds in no other", async () => {
    const { guard, call } = openShop();
    const { id } = await guard.grant("ann", "read Shop:Order(?)", { thread: "chat" });
    expect(await call("view", A, { on: guard.thread("ann", "other") })).toBe("not-granted");
    expect(await call("view", A)).toBe("ran");
    await guard.revoke("ann", id);
    expect(await call("view", A)).toBe("not-granted");
  });

  test.each([{ expiresIn: "1h" }, { expiresAt: "2026-06-01T01:00Z" }])(
    "a grant with %j ends on the millisecond, and a clock that steps back does not revive it",
    async (limit) => {
      const { guard, clock, call, granted } = openShop();
      await guard.grant("ann", "read Shop:Order(?)", limit);
      clock.now += HOUR - 1;
      expect(await call("view", A)).toBe("ran");
      clock.now += 1;
      expect([await granted(), await call("view", A)]).toEqual([[], "not-granted"]);
      clock.now -= HOUR;
      expect(await call("view", A)).toBe("not-granted");
    },
  );

  test("each element of a list draws a use, and a refused call draws none", async () => {
    const { guard, call } = openShop();
    await guard.grant("ann", "read Shop:Order(?)", { uses: 3 });
    expect(await call("view", { order: [1, 2, 3, 4] })).toBe("not-granted");
    expect(await call("view", { order: [1, 2] })).toBe("ran");
    expect(await guard.grants("ann")).toMatchObject([{ uses: 1 }]);
    expect([await call("view", A), await call("view", A)]).toEqual(["ran", "not-granted"]);
  });

  test("a tool that fails is not refunded", async () => {
    const { guard, thread, call, kinds } = openShop();
    await guard.grant("ann", "read Shop:Order(?)", { uses: 1 });
    await expect(thread.run("view", A, fail)).rejects.toThrow("secret detail");
    expect(await kinds()).toEqual(["grant", "call", "failed"]);
    expect(await call("view", A)).toBe("not-granted");
  });

  test("check uses nothing up and records nothing", async () => {
    const { guard, thread, kinds } = openShop();
    await guard.grant("ann", "refund Shop:Order(?)::Amount(..50)", { uses: 1 });
    for (const _ of [1, 2]) expect((await thread.check("refund", { ...A, amount: 50 })).allowed).toBe(true);
    const refusal = await thread.check("refund", { ...A, amount: 50.01 });
    expect([refusal.allowed, String(refusal.missing)]).toEqual([
      false,
      "refund Shop:Order(a)::Amount(50.01)",
    ]);
    expect([await kinds(), await guard.requests("ann")]).toEqual([["grant"], []]);
  });

  test("a list with one mistake in it grants nothing", async () => {
    const { guard, granted } = openShop();
    await expect(guard.grant("ann", ["read Shop:Order(a)", "read Shop:Odrer(b)"])).rejects.toThrow(SpecError);
    expect(await granted()).toEqual([]);
  });

  test.each([
    { uses: 0 },
    { uses: "1" },
    { uses: null },
    { use: 1 },
    { expiresIn: "soon" },
    { expiresAt: "2026-07-01" },
    { expiresAt: 1_790_000_000 },
    { expiresIn: "1h", expiresAt: "2030-01-01T00:00Z" },
    { thread: "" },
  ])("a limit of %j is an error, never an unlimited grant", async (limits) => {
    const { guard, granted } = openShop();
    await expect(guard.grant("ann", "read Shop:Order(?)", limits as never)).rejects.toThrow(ConfigError);
    expect(await granted()).toEqual([]);
  });

  test("a missing id is never granted as every order", async () => {
    const { guard, call } = openShop();
    await expect(guard.grant("ann", Shop.read.Order(undefined))).rejects.toThrow("given no value");
    expect(await call("view", A)).toBe("not-granted");
    await guard.grant("ann", Shop.read.Order(any));
    expect(await call("view", A)).toBe("ran");
  });

  test("a grant that no longer fits its app grants nothing, and says why", async () => {
    const { guard, store } = openShop();
    await guard.grant("ann", "read Shop:Order(a|z)");
    const Changed = defineApp("Shop", { actions: ["read"], resources: { Order: oneOf(["a", "b"]) } });
    const later = openShop({ store, apps: [Changed], tools: { view: "read Shop:Order($order)" } });
    expect(await later.call("view", A)).toBe("not-granted");
    expect((await later.guard.grants("ann"))[0]?.stale).toContain('Unknown value "z"');
  });
});

describe("computed grants", () => {
  test("follow the thread's context at every call, add to the stored ones and are never stored", async () => {
    const roles: Record<string, string[]> = { clerk: ["read Shop:Order(a)"] };
    const { guard, call, granted } = openShop({ grants: async ({ context }) => roles[String(context.role)] });
    const on = guard.thread("ann", "chat", { context: { role: "clerk" } });
    await guard.grant("ann", "read Shop:Order(b)");
    expect(await call("view", { order: ["a", "b"] }, { on })).toBe("ran");
    expect([await call("view", A), await granted()]).toEqual(["not-granted", ["read Shop:Order(b)"]]);
    roles.clerk?.pop();
    expect(await call("view", A, { on })).toBe("not-granted");
  });

  test("built from an id that the context lacks refuse the call", async () => {
    const { guard, call } = openShop({ grants: ({ context }) => [Shop.read.Order(context.order)] });
    const withOrder = (order: unknown) => ({ on: guard.thread("ann", "chat", { context: { order } }) });
    expect(await call("view", A, withOrder(any))).toBe("ran");
    expect(await call("view", A, withOrder(undefined))).toBe("error");
  });
});

describe("the journal", () => {
  test("has the entry before the tool starts, with needs and grants but no arguments or result", async () => {
    const { guard, thread, store, entries } = openShop();
    const { id } = await guard.grant("ann", "read Shop:Order(?)");
    let before: unknown;
    await thread.run("view", { ...A, note: "private" }, async () => {
      before = (await store.entries("ann", { limit: 9 })).at(-1);
      return "private";
    });
    expect(before).toMatchObject({
      kind: "call",
      verdict: "allowed",
      needs: ["read Shop:Order(a)"],
      grants: [id],
    });
    expect(JSON.stringify(await entries())).not.toContain("private");
  });

  test("gives out each use once, to calls that race on two servers", async () => {
    const one = openShop({ mode: "skip" });
    const two = openShop({ mode: "skip", store: one.store });
    await one.guard.grant("ann", "read Shop:Order(?)", { uses: 7 });
    await Promise.all(
      Array.from({ length: 40 }, (_, order) => (order % 2 ? one : two).call("view", { order })),
    );
    expect(one.effects.length + two.effects.length).toBe(7);
  });

  test("lets a revocation on one server bind the next call on another, even after a prune", async () => {
    const one = openShop();
    const two = openShop({ store: one.store });
    const { id } = await one.guard.grant("ann", "read Shop:Order(?)");
    expect(await two.call("view", A)).toBe("ran");
    await one.guard.revoke("ann", id);
    await one.guard.prune({ before: one.clock.now + 1 });
    expect((await two.thread.check("view", A)).allowed).toBe(false);
    expect(await two.call("view", A)).toBe("not-granted");
  });

  test("forgets an erased principal on every server", async () => {
    const one = openShop();
    const two = openShop({ store: one.store });
    await one.guard.grant("ann", "read Shop:Order(?)");
    expect(await two.call("view", A)).toBe("ran");
    await one.guard.erase("ann");
    expect([await one.entries(), await two.call("view", A)]).toEqual([[], "not-granted"]);
  });
});

describe("doubt never lets a call through", () => {
  test.each(["missing", "constructor", "__proto__", "View", "", undefined])(
    "the unknown tool %j",
    async (tool) => {
      const { guard, call } = openShop({ mode: "yolo", askable: "all" });
      expect([await call(tool as string, A), await guard.requests("ann")]).toEqual(["unknown-tool", []]);
    },
  );

  test.each([undefined, null, "", " ", 7, "a\0", "x".repeat(257)])("a principal or thread id of %j", (id) => {
    const { guard } = openShop();
    expect(() => guard.thread(id as string, "chat")).toThrow("The principal must be text");
    expect(() => guard.thread("ann", id as string)).toThrow("The thread id must be text");
  });

  test("an error in the computed grants, which the model is not shown", async () => {
    const { attempt } = openShop({ grants: fail });
    const refusal = await attempt("time");
    expect(refusal).toMatchObject({ code: "error", cause: { message: "secret detail" } });
    expect(refusal).toHaveProperty("reason", expect.not.stringContaining("secret"));
  });

  test("a store that cannot be written, which also uses nothing up", async () => {
    const store = memoryStore();
    const { guard, call, effects } = openShop({ store });
    await guard.grant("ann", "read Shop:Order(?)", { uses: 1 });
    const { commit } = store;
    store.commit = fail;
    await expect(call("view", A)).rejects.toThrow(StoreError);
    expect(effects).toEqual([]);
    store.commit = commit;
    expect(await call("view", A)).toBe("ran");
  });

  test("a call that has been aborted", async () => {
    const { call, effects } = openShop();
    await expect(call("time", {}, { signal: AbortSignal.abort() })).rejects.toThrow("aborted");
    expect([effects.length, await call("time")]).toEqual([0, "ran"]);
  });
});
