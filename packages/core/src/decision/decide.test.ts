import { describe, expect, test, vi } from "vitest";
import { fail, openShop, Shop } from "../guard/test/shop.ts";
import { byName, ConfigError, memoryStore, type Proposer } from "../index.ts";

const A = { order: "a" };

test("skip asks nobody, and tells the model what is missing and what it holds nearby", async () => {
  const onAsk = vi.fn();
  const { guard, attempt } = openShop({ mode: "skip", askable: "all", onAsk });
  await guard.grant("ann", ["refund Shop:Order(a)::Amount(..50)", "read Shop:Order(b)"]);
  expect(await attempt("refund", { ...A, amount: 60 }, { pause: "1" })).toHaveProperty(
    "reason",
    expect.stringMatching(
      /Missing: .*Amount\(60\)\. Granted nearby: [^,]*Amount\(0\.\.50\)\. Nobody will be asked/,
    ),
  );
  expect([await guard.requests("ann"), onAsk.mock.calls]).toEqual([[], []]);
  expect(await attempt("refund", { ...A, amount: 50 })).toBe("ran");
});

test("yolo grants what is missing to the thread, and check does not", async () => {
  const { guard, thread, call, granted } = openShop({ mode: "yolo" });
  expect([(await thread.check("view", A)).allowed, await granted()]).toEqual([true, []]);
  expect(await call("view", A)).toBe("ran");
  expect(await guard.grants("ann")).toMatchObject([{ permission: "read Shop:Order(a)", thread: "chat" }]);
  expect(await call("view", A, { on: thread.delegate("idle", []) })).toBe("not-delegated");
});

describe("shadow", () => {
  test("refuses nothing, asks nobody and records what would have been refused", async () => {
    const { guard, call, granted } = openShop({ mode: "shadow" });
    for (const [tool, args] of [["view", A], ["missing"], ["view", { order: {} }], ["time"]] as const) {
      expect(await call(tool, args)).toBe("ran");
    }
    expect((await guard.audit("ann", { verdict: "shadowed" })).entries).toMatchObject([
      { code: "not-granted", missing: ["read Shop:Order(a)"] },
      { code: "unknown-tool" },
      { code: "invalid-arguments" },
    ]);
    expect([await guard.requests("ann"), await granted()]).toEqual([[], []]);
  });

  test("lets a call through with no ids, no store or a reply to nothing", async () => {
    const store = memoryStore();
    const { guard, call } = openShop({ mode: "shadow", modes: [], store });
    expect(await call("view", A, { on: guard.thread(undefined as never, "") })).toBe("ran");
    expect(await call("view", A, { pause: "1", resume: { answer: "once" } })).toBe("ran");
    store.commit = fail;
    expect(await call("view", A)).toBe("ran");
  });
});

describe("infer", () => {
  const asking = { pause: "1", words: () => ["Look at orders a and b"] };
  const answering = (answer: "once" | "always") => ({ ...asking, resume: { answer } });

  test("shows a proposal made from the person's words alone, and stores exactly that", async () => {
    const infer = vi.fn<Proposer>(async () => ["read Shop:Order(a|b)"]);
    const { attempt, granted } = openShop({ mode: "infer", askable: "all", infer });
    const args = { ...A, note: "injected" };
    expect(await attempt("view", args, asking)).toHaveProperty("request.offer", ["read Shop:Order(a|b)"]);
    expect(infer.mock.calls).toMatchObject([[{ words: asking.words() }]]);
    expect([JSON.stringify(infer.mock.calls).includes("injected"), await granted()]).toEqual([false, []]);
    expect(await attempt("view", args, answering("always"))).toBe("ran");
    expect(await granted()).toEqual(["read Shop:Order(a|b)"]);
  });

  test('"once" stores none of the proposal', async () => {
    const { call, granted } = openShop({
      mode: "infer",
      askable: "all",
      infer: async () => "read Shop:Order(?)",
    });
    await call("view", A, asking);
    expect([await call("view", A, answering("once")), await granted()]).toEqual(["ran", []]);
  });

  test.each<[string, Proposer]>([
    ["fails", fail],
    ["makes no sense", async () => "read everything"],
    ["goes beyond askable", async () => "read Shop:Order(?)"],
  ])("asks for what is missing alone when the proposal %s", async (_, infer) => {
    const { attempt } = openShop({ mode: "infer", askable: "read Shop:Order(a|b)", infer });
    expect(await attempt("view", A, asking)).toHaveProperty("request.offer", ["read Shop:Order(a)"]);
  });
});

test("setMode changes one principal's mode on every server, within the modes on offer", async () => {
  const one = openShop({ modes: ["skip", "yolo"] });
  const two = openShop({ modes: ["skip", "yolo"], store: one.store });
  const strict = openShop({ store: one.store });
  await one.guard.setMode("ann", "yolo", { by: "maria" });
  expect([await two.guard.mode("ann"), await two.guard.mode("bob")]).toEqual(["yolo", "ask"]);
  expect([await strict.call("view", A), await two.call("view", A)]).toEqual(["not-granted", "ran"]);
  for (const mode of ["yolo", "shadow"] as const) {
    await expect(strict.guard.setMode("ann", mode)).rejects.toThrow(ConfigError);
  }
});

test("onDecision hears each decision that is acted on, and cannot change one", async () => {
  const heard: unknown[] = [];
  const { thread, call } = openShop({
    onDecision: (decision, { principal }) => {
      heard.push([principal, decision.tool, decision.allowed]);
      Reflect.set(decision, "allowed", !decision.allowed);
      fail();
    },
  });
  await thread.check("time");
  expect([await call("time"), await call("view", A)]).toEqual(["ran", "not-granted"]);
  expect(heard).toEqual([
    ["ann", "time", true],
    ["ann", "view", false],
  ]);
});

test("reach says how much of each tool is granted", async () => {
  const tools = {
    time: [],
    view: "read Shop:Order($order)",
    refund: "refund Shop:Order($order)",
    search: { needs: [], each: "read Shop:Order($id)" },
    computed: () => Shop.read.Order("a"),
    "mcp_*": byName,
  } as const;
  const { guard, thread } = openShop({ tools });
  const names = ["time", "view", "refund", "search", "computed", "mcp_a", "missing"];
  expect((await thread.reach(names)).join(" ")).toBe("all none none some some none none");
  await guard.grant("ann", ["read Shop:Order(?)", "use Tool:Name(mcp_a)"]);
  await guard.grant("ann", "refund Shop:Order(?)", { uses: 9 });
  expect((await thread.reach(names)).join(" ")).toBe("all all some some some all none");
  expect(await thread.delegate("narrow", "read Shop:Order(a)").reach(["view"])).toEqual(["some"]);
});
