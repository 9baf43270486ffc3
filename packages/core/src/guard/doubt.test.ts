import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { DeniedError, LIMITS, memoryStore, type Signature, StoreError } from "../index.ts";
import { fail, HOUR, openShop, Shop } from "./test/shop.ts";

const A = { order: "a" };

test("with the store down, shadow mode lets a call through only if no principal can be in another mode", async () => {
  const store = memoryStore();
  const mixed = openShop({ mode: "shadow", store, policy: "rule r: forbid call view" });
  const plain = openShop({ mode: "shadow", modes: [], store });
  await mixed.guard.setMode("ann", "skip");
  store.commit = fail;
  await expect(mixed.call("view", A)).rejects.toThrow(StoreError);
  expect([mixed.effects, await plain.call("view", A)]).toEqual([[], "ran"]);
});

describe("a field that resolve leaves out never comes from the model", () => {
  type Args = { id?: string; order?: { id: string }; owner?: string };
  const input = z.object({ id: z.string() });
  const orNothing = ({ id }: Args) => (id === "1" ? { order: { id: "a" }, owner: "a" } : {});
  const orLess = (args: Args) => ({ shop: "tea", ...orNothing(args) });
  const forged = { id: "2", order: { id: "a" }, owner: "a" };

  test.each<[string, object]>([
    ["a template", { resolve: orNothing, needs: "read Shop:Order($order.id)" }],
    ["a plain value", { resolve: orNothing, needs: "read Shop:Order($owner)" }],
    ["a record, beside one that was found", { resolve: orLess, needs: "read Shop:Order($order.id)" }],
    ["a function", { resolve: orNothing, needs: ({ owner }: Args) => Shop.read.Order(owner) }],
    ["a function with input", { input, resolve: orLess, needs: ({ owner }: Args) => Shop.read.Order(owner) }],
    [
      "a field that input has too",
      {
        input: input.extend({ owner: z.string().optional() }),
        resolve: orNothing,
        needs: "read Shop:Order($owner)",
      },
    ],
  ])("%s", async (_, view) => {
    const { call } = openShop({ grants: "read Shop:Order(a)", tools: { view: view as Signature } });
    const verdicts = [
      await call("view", forged),
      await call("view", { id: "1" }),
      await call("view", forged),
    ];
    expect(verdicts).toEqual(["not-granted", "ran", "not-granted"]);
  });

  test("a rule", async () => {
    const policy = 'rule r: forbid call view(owner: $o) where $o != "a"';
    const { call } = openShop({ policy, tools: { view: { resolve: orNothing, needs: [] } } });
    expect([await call("view", forged), await call("view", { id: "1" })]).toEqual(["forbidden", "ran"]);
  });

  test("and a field in doubt still needs what it says", async () => {
    const view = { resolve: () => ({}), needs: "read Shop:Order($order?)" };
    const { call } = openShop({ grants: "read Shop:Order(a)", tools: { view } });
    expect([await call("view", { order: "b" }), await call("view", A)]).toEqual(["not-granted", "ran"]);
  });
});

describe("a tool that has paused itself", () => {
  async function paused(options: Parameters<typeof openShop>[0], limits?: object) {
    const shop = openShop(options);
    const grant = await shop.guard.grant("ann", "read Shop:Order(?)", limits);
    const admit = () => shop.thread.admit("view", A, { pause: "p" });
    return { ...shop, grant, admit, running: await admit() };
  }

  test.each([
    "seen alarm",
    "seen call view within 1h or seen alarm",
    "count call view > 1 or seen alarm",
    "seen done call view or seen alarm",
  ])("goes on despite its own step, and not once a rule has come to apply: %s", async (condition) => {
    const policy = `event alarm\nrule r per thread: forbid call view when ${condition}`;
    for (const early of [false, true]) {
      const { thread, admit, running: first } = await paused({ policy });
      await first.paused();
      const running = await admit();
      if (early) await thread.emit("alarm");
      await running.paused();
      if (!early) await thread.emit("alarm");
      await expect(admit()).rejects.toMatchObject({ decision: { code: "forbidden" } });
    }
  });

  test.each([{}, { uses: 5 }])("does not go on once its grant with %j is revoked", async (limits) => {
    for (const early of [false, true]) {
      const { guard, grant, admit, running, kinds } = await paused({}, limits);
      if (early) await guard.revoke("ann", grant.id);
      await running.paused();
      await guard.revoke("ann", grant.id);
      await expect(admit()).rejects.toThrow("Missing");
      expect(await kinds()).toContain("failed");
    }
  });

  test("goes on though others have used up its grant, and not once that has expired", async () => {
    const { admit, running, call, clock } = await paused({}, { uses: 2, expiresIn: "1h" });
    await running.paused();
    expect(await call("view", A)).toBe("ran");
    await (await admit()).paused();
    clock.now += HOUR;
    await expect(admit()).rejects.toThrow(DeniedError);
  });
});

test.each([[[]], [["refund Shop:Order(a)"]]])(
  "an edit that narrows a call approves no rule (held: %j)",
  async (grants) => {
    const { guard, call, answer } = openShop({ grants, policy: "rule big: ask call refund" });
    const large = { ...A, amount: 900 };
    await call("refund", large);
    await answer({ grant: "refund Shop:Order(a)::Amount(..100)" });
    await guard.grant("ann", "refund Shop:Order(a)");
    const later = { on: guard.thread("ann", "chat"), words: () => ["Try again"] };
    expect(await call("refund", large, later)).not.toBe("ran");
    await call("refund", { ...A, amount: 50 });
    await answer({ grant: "refund Shop:Order(a)::Amount(..100)" });
    expect(await call("refund", { ...A, amount: 50 })).toBe("ran");
  },
);

describe("an aborted call", () => {
  test("that was being written does not start, and ends as failed", async () => {
    const [store, controller] = [memoryStore(), new AbortController()];
    const { commit } = store;
    store.commit = async (...given) => {
      controller.abort();
      return commit(...given);
    };
    const { call, effects, kinds } = openShop({ store });
    await expect(call("time", {}, { signal: controller.signal })).rejects.toThrow("aborted");
    await vi.waitFor(async () => expect(await kinds()).toEqual(["call", "failed"]));
    expect([effects.length, await call("time")]).toEqual([0, "ran"]);
  });

  const hang = () => new Promise<never>(() => {});
  test.each([
    { tools: { view: { needs: [], resolve: hang } } },
    { tools: { view: hang } },
    { grants: hang },
    { onAsk: hang },
  ])("does not wait for the application's own code (%#)", async (options) => {
    await expect(openShop(options).call("view", A, { signal: AbortSignal.timeout(5) })).rejects.toThrow(
      "timeout",
    );
  });
});

test("a transcript counts again after another server has erased its principal", async () => {
  const options = {
    grants: "read Shop:Order(?)",
    policy: "rule r: forbid call time when seen read Shop:Order(?)",
  };
  const one = openShop(options);
  await one.call("view", A, { callId: "1" });
  await openShop({ ...options, store: one.store }).guard.erase("ann");
  await one.thread.recall([{ callId: "1", tool: "view", args: A, result: "" }]);
  expect(await one.call("time")).toBe("forbidden");
  expect(await one.call("time", {}, { on: one.guard.thread("ann", "new") })).toBe("ran");
});

test("a result function that nothing reads is warned of at start-up", () => {
  using warn = vi.spyOn(console, "warn").mockReturnValue();
  const tools = { "get_*": { needs: [], result: JSON.parse } };
  openShop({ tools, policy: 'rule r: alert done call get_order -> (state: "lost")' });
  expect(warn).not.toHaveBeenCalled();
  openShop({ tools });
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("tools.get_*.result has no effect"));
});

describe("items", () => {
  const search = { needs: [], each: "read Shop:Order($id)" };
  const options = { tools: { search, time: [] }, grants: "read Shop:Order(?)" };

  test("that a stream repeats count once, and two that are alike count twice", async () => {
    const policy =
      "rule r per thread: forbid call time when sum $x of done call search -> ([*].total: $x) > 10";
    const item = { id: "a", total: 5 };
    for (const [last, verdict] of [
      [2, "ran"],
      [3, "forbidden"],
    ] as const) {
      const { thread, call } = openShop({ ...options, policy });
      const admission = await thread.admit("search", {});
      for (const length of [1, 1, 2, last]) await admission.show(Array(length).fill(item));
      await admission.done();
      expect(await call("time")).toBe(verdict);
    }
  });

  test("are shown however many before them clash with a count", async () => {
    const policy = "rule r per thread: forbid read Shop:Order($o) when count read Shop:Order($o) > 2";
    const { thread } = openShop({ ...options, policy });
    const items = Array.from({ length: 2_000 }, (_, at) => ({ id: at % 2 ? `own ${at}` : at % 200 }));
    const shown = await thread.run("search", {}, () => items);
    expect(shown).toEqual(items.filter((_, at) => at % 2 || at < 400));
  });
});

describe("the size of a call", () => {
  const order = "x".repeat(3_000);
  const amount = Array.from({ length: 1_000 }, (_, at) => at);

  test.each<Signature>([
    "refund Shop:Order($order)::Amount($amount)",
    () => amount.map((each) => Shop.refund.Order(order).Amount(each)),
  ])("is bounded over all its needs, and nothing of it is stored (%#)", async (refund) => {
    const { attempt, entries } = openShop({ tools: { refund } });
    const reason = expect.stringContaining(`${LIMITS.needsLength} characters in all`);
    expect(await attempt("refund", { order, amount })).toMatchObject({ code: "invalid-arguments", reason });
    expect(JSON.stringify(await entries()).length).toBeLessThan(1_000);
  });

  test.each([200, 2_500, 100_000])(
    "with arguments %i levels deep asks nobody, and runs once granted",
    async (levels) => {
      const args = { ...A, note: JSON.parse("[".repeat(levels) + "]".repeat(levels)) };
      const { guard, attempt } = openShop();
      expect(await attempt("view", args)).toHaveProperty("reason", expect.stringContaining("too deep"));
      await guard.grant("ann", "read Shop:Order(a)");
      expect(await attempt("view", args)).toBe("ran");
    },
  );
});
