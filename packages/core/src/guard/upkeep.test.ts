import { describe, expect, test, vi } from "vitest";
import { type GuardOptions, LIMITS, memoryStore, type Store } from "../index.ts";
import { fail, HOUR, openShop } from "./test/shop.ts";

const DAY = 24 * HOUR;
const tools = { pay: [], look: [], mail: [] };

/** Servers with any policy, on one store and one clock. */
function deployment(store: Store = memoryStore()) {
  const clock = { now: Date.UTC(2026, 0, 1) };
  const deploy = (policy: string, options?: Partial<GuardOptions>) =>
    openShop({ tools, store, policy, clock: () => clock.now, ...options });
  const rows = async (thread: string) =>
    (await store.read("ann", [{ thread, after: 0, limit: 1e6 }])).rows.flat();
  return { store, clock, deploy, rows };
}

describe("an edited rule", () => {
  test.each(["sum $a of call pay(amount: $a) within 24h", "count call pay"])(
    "keeps its state when only its bound changes: %s",
    async (total) => {
      const { deploy, clock, store } = deployment();
      const rule = (bound: number) => `rule cap per principal: forbid call look when ${total} > ${bound}`;
      const before = deploy(rule(1));
      for (let at = 0; at < 5; at++) await before.call("pay", { amount: 1 });
      await before.guard.prune({ before: ++clock.now });
      const entries = vi.spyOn(store, "entries");
      expect([await deploy(rule(4)).call("look"), await deploy(rule(5)).call("look")]).toEqual([
        "forbidden",
        "ran",
      ]);
      expect(entries).not.toHaveBeenCalled();
    },
  );

  test("is in doubt only while what it lacks is within its window", async () => {
    const { deploy, clock } = deployment();
    const rule = (event: string) =>
      `rule rate per principal: forbid ${event} when count ${event} within 1h > 9`;
    await deploy(rule("call pay")).call("pay", { to: "a" });
    const { attempt, call, guard } = deploy(rule("call pay(to: $t)"));
    const until = clock.now + HOUR + 1;
    expect(await attempt("pay", { to: "a" })).toMatchObject({ code: "forbidden", retryAt: until });
    expect(await guard.doubts()).toEqual([
      { holder: "ann", thread: "", rule: "rate", cause: "edited", until },
    ]);
    clock.now = until;
    expect([await guard.doubts(), await call("pay", { to: "a" })]).toEqual([[], "ran"]);
  });
});

test("an unknown amount in a sum without a window is listed until the rule is reset", async () => {
  const { guard, call, attempt } = deployment().deploy(
    "rule cap per principal: forbid call look when sum $a of call pay(amount: $a) > 9",
  );
  await call("pay", { amount: "lots" });
  expect(await attempt("look")).toHaveProperty(
    "reason",
    expect.stringContaining("until an operator resets the rule: an earlier amount"),
  );
  expect(await guard.doubts()).toMatchObject([{ rule: "cap", cause: "amount" }]);
  await guard.resetRule("ann", "cap");
  expect([await guard.doubts(), await call("look")]).toEqual([[], "ran"]);
});

describe("a clock that is wrong", () => {
  const policy = `event spoke
    rule present: forbid call mail unless seen spoke within 15m
    rule rate per principal: forbid call pay when count call pay within 1h > 1`;

  test("for one call leaves windows running, across restarts, and an expired grant expired", async () => {
    const { deploy, clock } = deployment();
    await deploy(policy).guard.grant("ann", "read Shop:Order(old)", { expiresIn: "1d" });
    clock.now += 365 * DAY;
    await deploy(policy).call("look");
    clock.now -= 365 * DAY;
    await deploy(policy).thread.emit("spoke");
    await deploy(policy).guard.grant("ann", "read Shop:Order(new)", { expiresIn: "1h" });
    clock.now += HOUR / 6;
    const { call, attempt, granted, entries } = deploy(policy);
    expect([await call("mail"), await call("pay"), await granted()]).toEqual([
      "ran",
      "ran",
      ["read Shop:Order(new)"],
    ]);
    expect([await attempt("pay"), (await entries()).at(-1)]).toMatchObject([
      { retryAt: clock.now + HOUR + 1 },
      { time: clock.now },
    ]);
    clock.now += HOUR + 1;
    expect([await deploy(policy).call("mail"), await call("pay"), await granted()]).toEqual([
      "forbidden",
      "ran",
      [],
    ]);
  });

  test("for a second time, and by less, does not empty a window", async () => {
    const { deploy, clock } = deployment();
    const { call } = deploy(policy);
    for (const step of [0, -DAY, 10 * DAY]) {
      clock.now += step;
      await call("look");
    }
    await call("pay");
    clock.now -= HOUR / 60;
    expect(await call("pay")).toBe("forbidden");
    clock.now += 2 * HOUR;
    expect(await call("pay")).toBe("ran");
  });

  test("for one check does not age what another server writes afterwards", async () => {
    const { deploy, clock } = deployment();
    const [one, two] = [deploy(policy), deploy(policy)];
    clock.now += DAY;
    await one.thread.check("pay");
    clock.now -= DAY;
    expect([await two.call("pay"), await one.call("pay")]).toEqual(["ran", "forbidden"]);
  });

  test("for one call makes prune neither keep old entries nor remove recent ones", async () => {
    const { deploy, clock } = deployment();
    const { guard, thread, entries } = deploy(policy);
    for (const step of [0, 365 * DAY, -364 * DAY, 40 * DAY]) {
      clock.now += step;
      await thread.emit("spoke");
    }
    const left = async (days: number) => {
      await guard.prune({ before: clock.now - days * DAY });
      return (await entries()).filter(({ kind }) => kind === "event").length;
    };
    expect([await left(50), await left(30)]).toEqual([4, 1]);
  });

  test("on one of two servers does not empty a window as they take turns", async () => {
    const { deploy, clock } = deployment();
    const [right, slow] = [deploy(policy), deploy(policy, { clock: () => clock.now - DAY })];
    await right.call("pay");
    for (const { call } of [slow, right, slow, right, slow]) expect(await call("pay")).toBe("forbidden");
    clock.now += HOUR + 1;
    expect(await slow.call("pay")).toBe("ran");
  });
});

describe("an outcome that is lost", () => {
  const policy =
    "rule rest per principal: forbid call pay(to: $t) when seen done call pay(to: $t) within 10m";

  test("in an outage is recorded later, once", async () => {
    const { deploy, clock, store } = deployment();
    const { thread, call, kinds } = deploy(policy);
    const { commit } = store;
    await thread.run("pay", { to: "a" }, () => Object.assign(store, { commit: fail }));
    store.commit = commit;
    await vi.waitFor(async () => expect(await kinds()).toEqual(["call", "done"]), 10_000);
    clock.now += HOUR / 6 + 1;
    expect(await call("pay", { to: "a" })).toBe("ran");
  });

  test("with its process counts as if it had come at the deadline", async () => {
    const { deploy, clock } = deployment();
    await deploy(policy).thread.admit("pay", { to: "a" });
    const { call } = deploy(policy);
    clock.now += LIMITS.callDuration + HOUR / 6;
    expect(await call("pay", { to: "a" })).toBe("forbidden");
    clock.now++;
    expect(await call("pay", { to: "a" })).toBe("ran");
  });
});

describe("a large state", () => {
  const ids = (from: number, length = 2_500) => Array.from({ length }, (_, at) => from + at);

  test("is read only as far as a call mentions it, and stays right across servers", async () => {
    const { deploy, store } = deployment();
    const policy =
      "rule r per principal: forbid call pay(id: $i) when seen call look(ids[*]: $i) since call mail(id: $i)";
    const first = deploy(policy);
    for (const from of [0, 2_500, 5_000, 7_500]) await first.call("look", { ids: ids(from) });
    const read = vi.spyOn(store, "read");
    const { call } = deploy(policy);
    expect([await call("pay", { id: 9_000 }), await call("pay", { id: "new" })]).toEqual([
      "forbidden",
      "ran",
    ]);
    expect(read.mock.results.flatMap(({ value }) => value.rows.flat()).length).toBeLessThan(2_100);
    await first.call("look", { ids: ["new"] });
    await first.call("mail", { id: 9_000 });
    expect([await call("pay", { id: 9_000 }), await call("pay", { id: "new" })]).toEqual([
      "ran",
      "forbidden",
    ]);
  });

  test("leaves its window over many writes, and totals are exact meanwhile", async () => {
    const { deploy, store, clock } = deployment();
    const policy =
      "rule r per principal: forbid call pay(id: $i) when count call look(ids[*]: $i) within 24h > 1";
    const first = deploy(policy);
    for (const from of [0, 2_500, 5_000]) await first.call("look", { ids: ids(from) });
    clock.now += 20 * HOUR;
    for (const id of [7_000, "twice", "twice"]) await first.call("look", { ids: [id] });
    clock.now += 5 * HOUR;
    const commit = vi.spyOn(store, "commit");
    const { call } = deploy(policy);
    expect([await call("pay", { id: 7_000 }), await call("pay", { id: "twice" })]).toEqual([
      "ran",
      "forbidden",
    ]);
    expect(Math.max(...commit.mock.calls.map(([, { rows }]) => rows.length))).toBeLessThan(5_000);
  });
});

describe("prune", () => {
  test("first lets a deployed rule see the threads that have been idle since", async () => {
    const { deploy, clock } = deployment();
    await deploy("").call("look");
    clock.now += 100 * DAY;
    const { guard, call } = deploy("rule r: forbid call mail when seen call look");
    expect(await guard.prune({ before: clock.now })).toBeGreaterThan(0);
    expect([await call("mail"), await call("mail", {}, { on: guard.thread("ann", "new") })]).toEqual([
      "forbidden",
      "ran",
    ]);
  });

  test("collects the principal's own state too, however large, right after a thread's", async () => {
    const { deploy, clock, rows } = deployment();
    const { guard, call } = deploy(
      "rule r per principal: forbid call pay(id: $i) when seen call look(ids[*]: $i) within 1h",
    );
    await call("look", { ids: Array.from({ length: 3_000 }, (_, at) => `private ${at}`) });
    clock.now += DAY;
    await guard.prune({ before: clock.now });
    expect(JSON.stringify(await rows(""))).not.toContain("private");
  });

  test("leaves nothing of a thread that can change no verdict, and no name of what it read", async () => {
    const { deploy, clock, rows } = deployment();
    const policy = "rule r: forbid call pay(id: $i) unless seen done call look(id: $i) within 1h";
    const [one, two] = [deploy(policy), deploy(policy)];
    await one.guard.grant("ann", "read Shop:Order(private)", { thread: "chat", expiresIn: "1h" });
    await two.call("look", { id: "private" }, { callId: "1" });
    clock.now += 100 * DAY;
    await one.guard.prune({ before: clock.now });
    expect([await rows("chat"), JSON.stringify(await rows("")).includes("private")]).toEqual([[], false]);
    await two.call("look", { id: "other" });
    expect(await deploy("rule late: forbid call mail when seen call look").call("mail")).toBe("forbidden");
  });
});

test("endThread removes a thread, and its id cannot be used to shed its history", async () => {
  const { deploy, clock, rows } = deployment();
  const policy = "rule r: forbid call mail when seen call look\nrule a: ask call pay";
  const [one, two] = [deploy(policy), deploy(policy)];
  await one.guard.grant("ann", "read Shop:Order(a)", { thread: "chat" });
  await Promise.all([two.call("look"), two.call("pay")]);
  await one.guard.endThread("ann", "chat", { by: "maria" });
  expect([await one.granted(), await one.guard.requests("ann"), await two.call("mail")]).toEqual([
    [],
    [],
    "thread-ended",
  ]);
  clock.now += 100 * DAY;
  await one.guard.prune({ before: clock.now });
  expect([await rows("chat"), await two.call("mail")]).toMatchObject([[{ table: "ended" }], "thread-ended"]);
  expect(await two.call("mail", {}, { on: two.guard.thread("ann", "new") })).toBe("ran");
});
