import { describe, expect, test, vi } from "vitest";
import {
  type Alert,
  createGuard,
  DeniedError,
  defineApp,
  type GuardOptions,
  memoryStore,
  type Store,
  type Thread,
  text,
} from "../index.ts";

const Vault = defineApp("Vault", { actions: ["read"], resources: { Item: text() } });
const Site = defineApp("Site", { actions: ["write"], resources: { Host: text() } });

const NO_LEAK = 'rule no_leak "Secrets stay in": forbid write Site:Host(?) when seen read Vault:Item(card)';
const cap = (most: number, scope = "principal") =>
  `rule cap per ${scope}: forbid call pay when sum $x of call pay(amount: $x) > ${most}`;

function setUp(policy: string, options: Partial<GuardOptions> = {}) {
  const guard = createGuard({
    apps: [Vault, Site],
    store: memoryStore(),
    grants: ["read Vault:Item(?)", "write Site:Host(?)"],
    tools: {
      get: "read Vault:Item($item)",
      post: "write Site:Host($host)",
      list: { needs: [], each: "read Vault:Item($id)" },
      pay: [],
      test: [],
    },
    policy,
    ...options,
  });
  return { guard, thread: guard.thread("ann", "t") };
}

/** Whether the tool ran. */
async function runs(thread: Thread, tool: string, args: object = {}, callId?: string): Promise<boolean> {
  const execute = vi.fn();
  await thread
    .run(tool, args, execute, { callId })
    .catch((error) => expect(error).toBeInstanceOf(DeniedError));
  return execute.mock.calls.length > 0;
}

async function rowsOfRules(store: Store): Promise<number> {
  const { rows } = await store.read("ann", [{ thread: "t", after: 0, limit: 1_000 }]);
  return rows.flat().filter(({ table }) => /^[0-9a-f]{20}$/.test(table)).length;
}

test("a refusal names the rule, describes it and points to the step that armed it", async () => {
  const { thread } = setUp(NO_LEAK, { clock: () => 0 });
  expect(await runs(thread, "post", { host: "out" })).toBe(true);
  await runs(thread, "get", { item: "card" });
  expect(await thread.check("post", { host: "out" })).toMatchObject({
    code: "forbidden",
    rules: ["no_leak"],
    reason: expect.stringContaining(
      'no_leak ("Secrets stay in") forbids it, after get (step 3, 1970-01-01T00:00:00.000Z)',
    ),
  });
});

test("a rule that lacks its seen is warned of at start-up", () => {
  using warn = vi.spyOn(console, "warn").mockReturnValue();
  setUp("rule r: forbid call pay when seen call test");
  expect(warn).not.toHaveBeenCalled();
  setUp("rule r: forbid call pay when call test");
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("seen"));
});

test("under a window a refusal says when to try again, to the millisecond", async () => {
  let now = 0;
  const { thread } = setUp(
    "rule r per thread: forbid call pay when sum $x of call pay(amount: $x) within 1m > 10",
    {
      clock: () => now,
    },
  );
  for (now = 0; now < 30_000; now += 10_000) await runs(thread, "pay", { amount: 3 });
  const { retryAt = 0, reason } = await thread.check("pay", { amount: 5 });
  expect([retryAt, reason]).toEqual([70_001, expect.stringContaining("Try again in 41s")]);
  expect((await thread.check("pay", { amount: 11 })).retryAt).toBeUndefined();
  now = retryAt - 1;
  expect(await runs(thread, "pay", { amount: 5 })).toBe(false);
  now = retryAt;
  expect(await runs(thread, "pay", { amount: 5 })).toBe(true);
});

test.each([
  "seen call pay(id: $i) within 1m",
  "count call pay(id: $i) since call test(id: $i) within 1m > 1",
])("an expired window frees its memory: %s", async (condition) => {
  let now = 0;
  const store = memoryStore();
  const policy = `rule r per thread: forbid call pay(id: $i) when ${condition}`;
  const { thread } = setUp(policy, { store, clock: () => now });
  for (let id = 0; id < 100; id++) await runs(thread, "pay", { id });
  expect(await rowsOfRules(store)).toBeGreaterThan(100);
  now = 60_001;
  await runs(thread, "pay", { id: 0 });
  expect(await rowsOfRules(store)).toBeLessThan(10);
});

test("an ask rule waits for its role, and the yes works once", async () => {
  const { guard, thread } = setUp("rule big by manager: ask call pay(amount: $a) where $a > 100", {
    askable: "all",
  });
  const decision = await thread.ask("pay", { amount: 101 }, { pause: "1" });
  expect(decision.request).toMatchObject({ audience: "operator", rules: ["big"], roles: ["manager"] });
  const id = decision.request?.id ?? "";
  await expect(guard.answer("ann", id, "always", { by: { id: "bo" } })).rejects.toThrow("role manager");
  expect(await runs(thread, "pay", { amount: 101 })).toBe(false);
  await guard.answer("ann", id, "always", { by: { id: "mo", roles: ["manager"] } });
  expect(await runs(thread, "pay", { amount: 102 })).toBe(false);
  expect(await runs(thread, "pay", { amount: 101 })).toBe(true);
  expect(await runs(thread, "pay", { amount: 101 })).toBe(false);
});

test("a pending request is no step, and a no is one refusal", async () => {
  const { guard, thread } = setUp(
    "rule a: ask call pay\nrule b per thread: forbid call test when count denied call pay >= 2",
  );
  await runs(thread, "pay");
  await runs(thread, "pay");
  const [request] = await guard.requests("ann");
  await guard.answer("ann", request?.id ?? "", "deny");
  expect(await runs(thread, "test")).toBe(true);
  await runs(thread, "pay");
  expect(await runs(thread, "test")).toBe(false);
});

test("an alert is recorded and reported, and stops nothing", async () => {
  const alerts: Alert[] = [];
  const { guard, thread } = setUp('rule odd "A failed payment": alert failed call pay', {
    onAlert: (alert) => alerts.push(alert),
  });
  expect(await runs(thread, "pay")).toBe(true);
  await expect(thread.run("pay", {}, () => Promise.reject(new Error("Down")))).rejects.toThrow("Down");
  expect(alerts).toMatchObject([{ rule: "odd", description: "A failed payment", thread: "t", name: "pay" }]);
  expect((await guard.audit("ann")).entries.at(-1)).toMatchObject({ kind: "alert", step: alerts[0]?.step });
});

test("the journal keeps only the fields that a rule reads", async () => {
  const { guard, thread } = setUp(cap(10));
  await runs(thread, "pay", { amount: 1, iban: "hunter2" });
  expect((await guard.audit("ann")).entries[0]).toHaveProperty("fields", { amount: "1" });
});

test("paths through one list take the same element", async () => {
  const { thread } = setUp(
    "rule r: forbid call pay(id: $i, amount: $p) unless seen done call test -> (rows[*].id: $i, rows[*].price: $p)",
  );
  const rows = [
    { id: "a", price: 1 },
    { id: "b", price: 2 },
  ];
  await thread.run("test", {}, () => ({ rows }));
  expect(await runs(thread, "pay", { id: "a", amount: 2 })).toBe(false);
  expect(await runs(thread, "pay", { id: "b", amount: 2 })).toBe(true);
});

describe("items of a result", () => {
  const list = async (thread: Thread, ...ids: string[]) =>
    (await thread.run("list", {}, () => ids.map((id) => ({ id })))).map(({ id }) => id);

  test("are in the history once they are shown, and not if they are withheld", async () => {
    const { guard, thread } = setUp(NO_LEAK, { grants: ["write Site:Host(?)"] });
    expect(await list(thread, "card")).toEqual([]);
    expect(await runs(thread, "post", { host: "out" })).toBe(true);
    await guard.grant("ann", "read Vault:Item(card)");
    expect(await list(thread, "card")).toEqual(["card"]);
    expect(await runs(thread, "post", { host: "out" })).toBe(false);
  });

  test("are cut off at a count, and those withheld use nothing up", async () => {
    const { guard, thread } = setUp(
      "rule r per thread: forbid read Vault:Item(?) when count read Vault:Item(?) > 3",
      { grants: [] },
    );
    await guard.grant("ann", "read Vault:Item(?)", { uses: 100 });
    expect(await list(thread, ...Array.from({ length: 50 }, (_, id) => `${id}`))).toEqual(["0", "1", "2"]);
    expect(await guard.grants("ann")).toMatchObject([{ uses: 97 }]);
  });

  test("can be checked without being shown", async () => {
    const { guard, thread } = setUp(NO_LEAK, { grants: ["write Site:Host(?)"] });
    await guard.grant("ann", "read Vault:Item(card)", { uses: 1 });
    const verdicts = await thread.checkItems("page", [{ id: "card" }, { id: "pin" }], "read Vault:Item($id)");
    expect(verdicts.map(({ allowed }) => allowed)).toEqual([true, false]);
    expect(await guard.grants("ann")).toMatchObject([{ uses: 1 }]);
    expect(await runs(thread, "post", { host: "out" })).toBe(true);
  });

  test("cannot together do what a rule forbids, in either order", async () => {
    const { guard } = setUp("rule wall: forbid read Vault:Item(b) when seen read Vault:Item(a)");
    expect(await list(guard.thread("ann", "1"), "a", "b", "c")).toEqual(["a", "c"]);
    expect(await list(guard.thread("ann", "2"), "b", "a", "c")).toEqual(["b", "c"]);
  });
});

describe("a change of policy", () => {
  test("replays a new rule over the journal, however long", async () => {
    const store = memoryStore();
    const before = setUp("", { store });
    await runs(before.thread, "get", { item: "card" });
    for (let at = 0; at < 2_500; at++) await runs(before.thread, "test");
    const after = setUp(NO_LEAK, { store });
    expect(await runs(after.thread, "post", { host: "out" })).toBe(false);
    expect(await runs(after.guard.thread("ann", "other"), "post", { host: "out" })).toBe(true);
  });

  test("carries a budget over to an edited rule", async () => {
    const store = memoryStore();
    await runs(setUp(cap(10), { store }).thread, "pay", { amount: 8 });
    const { thread } = setUp(cap(12), { store });
    expect([await runs(thread, "pay", { amount: 5 }), await runs(thread, "pay", { amount: 4 })]).toEqual([
      false,
      true,
    ]);
  });

  test("starts a new rule from what the journal has", async () => {
    const store = memoryStore();
    await runs(setUp("", { store }).thread, "pay", { amount: 8 });
    const { thread } = setUp(cap(10), { store });
    expect([await runs(thread, "pay", { amount: 10 }), await runs(thread, "pay", { amount: 1 })]).toEqual([
      true,
      false,
    ]);
  });

  test.each(["thread", "principal"])(
    "keeps a rule per %s that was only reworded, after a prune",
    async (scope) => {
      const store = memoryStore();
      const before = setUp(cap(10, scope), { store });
      await runs(before.thread, "pay", { amount: 8 });
      await before.guard.prune({ before: Date.now() + 1_000 });
      const { thread } = setUp(
        `rule other: forbid call test\n${cap(10, scope).replace("cap", 'cap "Ten"')}`,
        { store },
      );
      expect([await runs(thread, "pay", { amount: 3 }), await runs(thread, "pay", { amount: 2 })]).toEqual([
        false,
        true,
      ]);
    },
  );

  test.each([
    ["was pruned", cap(20, "thread").replace(") >", ") within 1d >"), true],
    ["lacks a field", cap(20, "thread").replace("amount", "total"), false],
  ])("holds an edited rule in doubt until it is reset, if the journal %s", async (_, edited, prune) => {
    const store = memoryStore();
    const before = setUp(cap(10, "thread"), { store });
    await runs(before.thread, "pay", { amount: 8 });
    if (prune) await before.guard.prune({ before: Date.now() + 1_000 });
    const { guard, thread } = setUp(edited, { store });
    const args = { amount: 1, total: 1 };
    expect(await runs(thread, "pay", args)).toBe(false);
    expect((await thread.check("pay", args)).reason).toContain("it was edited");
    expect(await guard.doubts()).toMatchObject([
      { holder: "ann", thread: "t", rule: "cap", cause: "edited" },
    ]);
    expect(await runs(guard.thread("ann", "new"), "pay", args)).toBe(true);
    await guard.resetRule("ann", "cap");
    expect([await runs(thread, "pay", args), await guard.doubts()]).toEqual([true, []]);
  });

  test.each([1, 300])("lets two versions take turns, %i calls at a time", async (turn) => {
    const store = memoryStore();
    const limit = `rule most per principal: forbid call test when count done call test > ${2 * turn + 1}`;
    const [old, next] = [setUp(NO_LEAK, { store }), setUp(limit, { store })];
    for (let round = 0; round < 2; round++) {
      expect(await runs(next.thread, "test")).toBe(true);
      for (let at = 0; at < turn; at++) await runs(old.thread, "test");
      await old.guard.audit("ann");
    }
    expect(await runs(next.thread, "test")).toBe(false);
    await runs(next.thread, "get", { item: "card" });
    expect(await runs(old.thread, "post", { host: "out" })).toBe(false);
  });
});

describe("a resent transcript", () => {
  const told = (tool: string, args: object, result: unknown = "ok") => [{ callId: "1", tool, args, result }];

  test.each([
    ["a call", told("get", { item: "card" }), false],
    ["a call that cannot be read", told("get", { item: {} }), false],
    ["an item", told("list", {}, '[{"id":"card"}]'), false],
    ["items that cannot be read", told("list", {}, "card: 4242"), false],
    ["a harmless call", told("get", { item: "note" }), true],
  ])("counts against the new thread: %s", async (_, transcript, allowed) => {
    const { thread } = setUp(NO_LEAK);
    await thread.recall(transcript);
    expect(await runs(thread, "post", { host: "out" })).toBe(allowed);
  });

  test("costs no read of the store if no rule remembers its calls", async () => {
    const store = memoryStore();
    const { thread } = setUp(cap(10, "thread"), { store });
    await runs(thread, "test", {}, "1");
    const read = vi.spyOn(store, "read");
    await thread.recall(told("test", {}));
    expect(read).not.toHaveBeenCalled();
  });

  test("excuses nothing", async () => {
    const { thread } = setUp("rule r: forbid call pay unless seen done call test");
    await thread.recall(told("test", {}));
    expect(await runs(thread, "pay")).toBe(false);
    await runs(thread, "test");
    expect(await runs(thread, "pay")).toBe(true);
  });

  test.each([
    ["thread", "t"],
    ["principal", "new"],
  ])("is counted once per %s, on any server", async (scope, resentIn) => {
    const store = memoryStore();
    await runs(setUp(cap(10, scope), { store }).thread, "pay", { amount: 6 }, "1");
    const thread = setUp(cap(10, scope), { store }).guard.thread("ann", resentIn);
    await thread.recall(told("pay", { amount: 6 }));
    expect([await runs(thread, "pay", { amount: 5 }), await runs(thread, "pay", { amount: 4 })]).toEqual([
      false,
      true,
    ]);
  });
});

describe("a tool that its framework pauses", () => {
  const admit = (thread: Thread) => thread.admit("post", { host: "out" }, { pause: "p" });

  test("goes on under its first admission, once", async () => {
    const { guard, thread } = setUp("rule r per thread: forbid call post when count call post > 1", {
      grants: [],
    });
    await guard.grant("ann", "write Site:Host(out)", { uses: 1 });
    await (await admit(thread)).paused();
    await (await admit(thread)).done();
    await expect(admit(thread)).rejects.toThrow(DeniedError);
    expect((await guard.audit("ann", { verdict: "allowed" })).entries).toHaveLength(1);
  });

  test("does not go on after a revocation", async () => {
    const { guard, thread } = setUp("", { grants: [] });
    const grant = await guard.grant("ann", "write Site:Host(out)");
    await (await admit(thread)).paused();
    await guard.revoke("ann", grant.id);
    await expect(admit(thread)).rejects.toThrow("Missing");
  });
});
