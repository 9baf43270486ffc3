import { describe, expect, test, vi } from "vitest";
import { AnswerError, ConfigError, type GuardOptions, memoryStore, PolicyError } from "../index.ts";
import { fail, HOUR, openShop, Shop } from "./test/shop.ts";

const A = { order: "a" };
const ACME = { org: "acme" };
const ALL = "refund Shop:Order(?)";
const cap = (bound: unknown, head = ": forbid") =>
  `rule cap per org${head} call refund when sum $a of call refund(amount: $a) within 24h > ${bound}`;

function company(options: Partial<GuardOptions> = {}) {
  const shop = openShop({ groups: { org: ({ context }) => context.org }, ...options });
  const as = (principal: string, context: object = ACME) => ({
    on: shop.guard.thread(principal, "chat", { context }),
  });
  const refund = (principal: string, amount: number, context?: object) =>
    shop.call("refund", { ...A, amount }, as(principal, context));
  return { ...shop, as, refund };
}

describe("a group's grants", () => {
  test("are held by its members alone, and a revocation binds the next call on every server", async () => {
    const one = company();
    const two = company({ store: one.store });
    const { id } = await one.guard.grant(ACME, ALL);
    const others = [await two.refund("eve", 1, { org: "evil" }), await two.refund("joe", 1, {})];
    expect([await two.refund("ann", 1), ...others]).toEqual(["ran", "not-granted", "not-granted"]);
    expect([await one.guard.principals(), await one.guard.groups("org")]).toEqual([
      ["ann", "eve", "joe"],
      ["acme"],
    ]);
    await one.guard.revoke(ACME, id);
    expect([await two.refund("ann", 1), await one.guard.grants(ACME)]).toEqual(["not-granted", []]);
  });

  test("give out each use once, among members who race on two servers", async () => {
    const one = company({ mode: "skip" });
    const two = company({ mode: "skip", store: one.store });
    await one.guard.grant(ACME, ALL, { uses: 7 });
    await Promise.all(
      Array.from({ length: 40 }, (_, at) => (at % 2 ? one : two).refund(`member ${at % 9}`, 1)),
    );
    expect(one.effects.length + two.effects.length).toBe(7);
    expect((await one.guard.audit(ACME)).entries.filter(({ kind }) => kind === "drawn")).toHaveLength(7);
  });

  test("cover a member's request, while an Always stays the member's own", async () => {
    const { guard, refund, answer } = company();
    await refund("ann", 1);
    await answer("always");
    expect([await refund("ann", 1), await refund("bob", 1)]).toEqual(["ran", "not-granted"]);
    expect(await guard.allRequests()).toMatchObject([{ principal: "bob", groups: ACME }]);
    await guard.grant(ACME, ALL);
    expect(await guard.allRequests()).toEqual([]);
  });

  test("cost a call one commit and no read, however busy the group's budget is", async () => {
    const store = memoryStore();
    const options = { store, policy: cap(100), grants: ALL };
    const [one, two] = [company(options), company(options)];
    await one.guard.grant(ACME, "read Shop:Order(?)");
    await one.call("view", A, one.as("ann"));
    await two.refund("bob", 1);
    await Promise.all([one.guard.audit("ann"), two.guard.audit("bob")]);
    const spies = (["read", "locked", "commit"] as const).map((method) => vi.spyOn(store, method));
    expect(await one.call("view", A, one.as("ann"))).toBe("ran");
    expect(spies.map(({ mock }) => mock.calls.length)).toEqual([0, 0, 1]);
  });
});

describe("a rule per group", () => {
  test("shares its budget among members and servers, and not among groups", async () => {
    const options = { store: memoryStore(), policy: cap(500), grants: ALL };
    const [one, two] = [company(options), company(options)];
    expect((await Promise.all([one.refund("ann", 400), two.refund("bob", 400)])).sort()).toEqual([
      "forbidden",
      "ran",
    ]);
    expect([await two.refund("eve", 400, { org: "evil" }), await one.refund("joe", 100)]).toEqual([
      "ran",
      "ran",
    ]);
    await two.guard.resetRule(ACME, "cap");
    expect([await one.refund("ann", 500), await two.refund("bob", 1)]).toEqual(["ran", "forbidden"]);
    await two.guard.erase(ACME);
    expect(await one.refund("ann", 500)).toBe("ran");
  });

  test("shows the group the calls that it stopped, and no other refusal of a member's", async () => {
    const { guard, call, as, refund } = company({ policy: cap(500), grants: ALL });
    expect([await refund("ann", 600), await refund("bob", 500)]).toEqual(["forbidden", "ran"]);
    expect(await call("view", A, as("bob"))).toBe("not-granted");
    const { entries } = await guard.audit(ACME, { verdict: "refused" });
    expect(entries).toMatchObject([{ member: "ann", rules: ["cap"] }]);
  });

  test("knows each member's outcomes", async () => {
    const policy = "rule r per org: forbid call refund when seen failed call view";
    const { as, refund } = company({ policy, grants: [ALL, "read Shop:Order(?)"] });
    const running = await as("ann").on.admit("view", A);
    expect(await refund("bob", 1)).toBe("forbidden");
    await running.done();
    expect(await refund("bob", 1)).toBe("ran");
    await expect(as("ann").on.run("view", A, fail)).rejects.toThrow("secret");
    expect(await refund("bob", 1)).toBe("forbidden");
  });

  test("is replayed from the group's journal once it is edited", async () => {
    const before = company({ policy: cap(500), grants: ALL });
    await before.refund("ann", 400);
    const after = company({ policy: cap(500).replace("24h", "48h"), grants: ALL, store: before.store });
    expect([await after.refund("bob", 101), await after.refund("bob", 100)]).toEqual(["forbidden", "ran"]);
  });

  test.each([{ refundCap: 9 }, ACME, { ...ACME, refundCap: "lots" }, { ...ACME, refundCap: null }])(
    "fires for a thread with no group or no number for its bound: %j",
    async (context) => {
      const { attempt, as, refund } = company({ policy: cap("context.refundCap"), grants: ALL });
      const reason = expect.stringMatching(/has no org|no number for its bound/);
      expect(await attempt("refund", { ...A, amount: 1 }, as("ann", context))).toMatchObject({
        code: "forbidden",
        reason,
      });
      const whole = { ...ACME, refundCap: 9 };
      expect([await refund("ann", 9, whole), await refund("bob", 1, whole)]).toEqual(["ran", "forbidden"]);
    },
  );

  test("by another manager is not approved by its own principal", async () => {
    const { guard, refund } = company({ policy: cap(5, " by another manager: ask"), grants: ALL });
    await refund("ann", 6);
    const id = (await guard.requests("ann"))[0]?.id ?? "";
    const approve = (approver: string) =>
      guard.answer("ann", id, "once", { by: { id: approver, roles: ["manager"] } });
    await expect(approve("Ann")).rejects.toThrow(AnswerError);
    expect(await refund("ann", 6)).toBe("needs-approval");
    await approve("maria");
    expect(await refund("ann", 6)).toBe("ran");
  });
});

test.each([" by finance", " by another manager"])(
  "a waiting request is made anew once its rule says%s",
  async (by) => {
    const before = company({ policy: cap(5, " by manager: ask"), grants: ALL });
    const { guard, refund } = company({ policy: cap(5, `${by}: ask`), grants: ALL, store: before.store });
    await before.refund("ann", 6);
    expect(await refund("ann", 6)).toBe("needs-approval");
    const [request, ...more] = await guard.requests("ann");
    expect(more).toEqual([]);
    await guard.answer("ann", request?.id ?? "", "once", {
      by: { id: "maria", roles: by.split(" ").slice(-1) },
    });
    expect(await refund("ann", 6)).toBe("ran");
  },
);

describe("a journal that calls only read", () => {
  const YEAR = 365 * 24 * HOUR;

  function servers(options?: Partial<GuardOptions>) {
    const [store, clock] = [memoryStore(), { now: Date.UTC(2026, 0, 1) }];
    return { clock, start: () => company({ store, clock: () => clock.now, ...options }) };
  }

  test("has its windows run on after a clock was ahead", async () => {
    const { clock, start } = servers({ policy: cap(500), grants: ALL });
    clock.now += YEAR;
    await start().refund("ann", 500);
    clock.now -= YEAR;
    expect(await start().refund("bob", 1)).toBe("forbidden");
    clock.now += 25 * HOUR;
    expect(await start().refund("bob", 1)).toBe("ran");
  });

  test.each(["org", "principal"])("has them run on per %s while a call only waits", async (scope) => {
    const { clock, start } = servers({ policy: cap(500, ": ask").replace("org", scope), grants: ALL });
    const { guard, refund } = start();
    clock.now += YEAR;
    await refund("ann", 500);
    await refund("ann", 1);
    clock.now -= YEAR;
    expect(await refund("ann", 1)).toBe("needs-approval");
    const { entries } = await guard.audit("ann");
    clock.now += HOUR;
    await refund("ann", 1);
    expect((await guard.audit("ann")).entries).toEqual(entries);
    clock.now += 24 * HOUR;
    expect(await refund("ann", 1)).toBe("ran");
  });

  test("has a grant expire that was made while a clock was ahead, for one more entry", async () => {
    const { clock, start } = servers();
    const { guard, refund } = start();
    clock.now += YEAR;
    await guard.grant(ACME, ALL, { expiresIn: "1h" });
    clock.now -= YEAR;
    expect([await refund("ann", 1), await refund("bob", 1)]).toEqual(["ran", "ran"]);
    expect((await guard.audit(ACME)).entries).toHaveLength(2);
    clock.now += 2 * HOUR;
    expect(await refund("ann", 1)).toBe("not-granted");
  });

  test("keeps a grant expired on every server when the clock is set back", async () => {
    const { clock, start } = servers();
    const [one, two] = [start(), start()];
    await one.guard.grant(ACME, ALL, { expiresIn: "1h" });
    expect(await two.refund("bob", 1)).toBe("ran");
    clock.now += 2 * HOUR;
    expect(await one.refund("ann", 1)).toBe("not-granted");
    clock.now -= 1.5 * HOUR;
    expect(await two.refund("bob", 1)).toBe("not-granted");
  });
});

test("nothing lifts the ceiling, and nobody is asked about what lies above it", async () => {
  const ceiling: GuardOptions["ceiling"] = async ({ context }) =>
    context.org ? Shop.read.Order(context.org) : undefined;
  const { guard, call, as } = company({ ceiling, mode: "yolo", askable: "all" });
  await guard.grant("ann", "read Shop:Order(?)");
  const view = (order: string, context?: object) => call("view", { order }, as("ann", context));
  expect([await view("acme"), await view("evil"), await view("acme", {})]).toEqual([
    "ran",
    "not-delegated",
    "not-delegated",
  ]);
  expect([await guard.requests("ann"), await as("ann").on.reach(["view"])]).toEqual([[], ["some"]]);
});

test("a mistake about groups is an error, and never a wider grant", async () => {
  const { guard, refund } = company({ grants: ALL });
  expect(() => openShop({ policy: cap(1) })).toThrow(PolicyError);
  expect(() => openShop({ groups: { thread: () => "a" } })).toThrow(ConfigError);
  for (const group of [{ team: "a" }, { org: "" }, {}, { ...ACME, team: "a" }, "\u0001org:acme"])
    await expect(guard.grant(group as never, ALL)).rejects.toThrow(ConfigError);
  expect([await refund("ann", 1, { org: {} }), await refund("ann", 1, { org: 7 })]).toEqual(["error", "ran"]);
});

test("a request and its approval hold only in the groups that were asked", async () => {
  const { guard, refund, answer } = company({ policy: cap(5, ": ask"), grants: ALL });
  const other = { org: "globex" };
  await refund("ann", 6);
  await answer("once");
  expect(await refund("ann", 6, other)).toBe("needs-approval");
  expect(await guard.requests("ann")).toMatchObject([{ groups: other }]);
  expect(await refund("ann", 6)).toBe("needs-approval");
  expect(await guard.requests("ann")).toMatchObject([{ groups: ACME }]);
  await answer("once");
  expect(await refund("ann", 6)).toBe("ran");
});

test("an ended thread is not told to wait for a rule's window", async () => {
  const { guard, refund, attempt, as } = company({ policy: cap(5), grants: ALL });
  await refund("ann", 5);
  await guard.endThread("ann", "chat");
  expect(await attempt("refund", { ...A, amount: 1 }, as("ann"))).toMatchObject({
    code: "thread-ended",
    retryAt: undefined,
    reason: expect.not.stringContaining("Try again"),
  });
});

test("a call that an operator has refused is not told to wait for a rule's window", async () => {
  const { refund, attempt, as, answer } = company({ policy: cap(5, ": ask"), grants: ALL });
  await refund("ann", 5);
  await refund("ann", 1);
  await answer("deny");
  expect(await attempt("refund", { ...A, amount: 1 }, as("ann"))).toMatchObject({
    code: "declined",
    reason: expect.not.stringContaining("Try again"),
  });
});
