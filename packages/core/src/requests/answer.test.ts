import { describe, expect, test, vi } from "vitest";
import { fail, HOUR, openShop, Shop } from "../guard/test/shop.ts";
import { AnswerError, LIMITS } from "../index.ts";

const A = { order: "a", amount: 5, note: "private" };
const NEED = "refund Shop:Order(a)::Amount(5)";

async function refusedOnce(options?: Parameters<typeof openShop>[0]) {
  const shop = openShop(options);
  expect(await shop.call("refund", A)).toBe("not-granted");
  return { ...shop, elsewhere: { on: shop.guard.thread("ann", "other") } };
}

test("a refusal makes one request, however often it is tried, and tells the model to wait", async () => {
  const { guard, attempt } = await refusedOnce({ askable: "all" });
  const reordered = { note: "private", amount: 5, order: "a" };
  expect(await attempt("refund", reordered)).toHaveProperty(
    "reason",
    expect.stringContaining("for an operator"),
  );
  expect(await guard.requests("ann")).toMatchObject([
    { principal: "ann", thread: "chat", tool: "refund", args: A, missing: [NEED], audience: "operator" },
  ]);
});

test('"once" lets that very call run, in that thread, once', async () => {
  const { guard, call, answer, granted, elsewhere, effects } = await refusedOnce();
  await answer("once");
  expect(await call("refund", { ...A, note: "changed" })).toBe("not-granted");
  expect(await call("refund", A, elsewhere)).toBe("not-granted");
  expect(await call("refund", A, { on: guard.thread("bob", "chat") })).toBe("not-granted");
  await Promise.all([call("refund", A), call("refund", A)]);
  expect([effects, await granted()]).toEqual([[A], []]);
});

test('"thread" grants what was missing in that thread', async () => {
  const { call, answer, elsewhere } = await refusedOnce();
  await answer("thread");
  expect([await call("refund", A), await call("refund", { ...A, note: "" })]).toEqual(["ran", "ran"]);
  expect([await call("refund", A, elsewhere), await call("refund", { ...A, amount: 4 })]).not.toContain(
    "ran",
  );
});

test('"always" grants it everywhere, and revoking that stops even the call that asked', async () => {
  const { guard, call, answer, elsewhere } = await refusedOnce();
  await answer("always");
  const [grant] = await guard.grants("ann");
  expect([grant, await call("refund", A, elsewhere)]).toMatchObject([
    { permission: NEED, by: "maria" },
    "ran",
  ]);
  await guard.revoke("ann", grant?.id ?? "");
  expect(await call("refund", A)).toBe("not-granted");
});

test('after "deny" the same needs are not put again in that thread, though a grant still allows them', async () => {
  const { guard, call, answer, kinds, elsewhere } = await refusedOnce();
  await answer("deny");
  expect(await kinds()).toEqual(["request", "answer", "refusal"]);
  expect([await call("refund", { ...A, note: "please" }), await guard.requests("ann")]).toEqual([
    "declined",
    [],
  ]);
  expect(await call("refund", A, elsewhere)).toBe("not-granted");
  await guard.grant("ann", NEED);
  expect(await call("refund", A)).toBe("ran");
});

test("an edited answer grants what it says, and the call runs only if that covers it", async () => {
  const { call, answer } = await refusedOnce();
  await answer({ grant: ["refund Shop:Order(a)::Amount(..4)"] });
  expect(await call("refund", A)).toBe("not-granted");
  await answer({ grant: ["refund Shop:Order(?)"], uses: 1 });
  expect([await call("refund", A), await call("refund", A)]).toEqual(["ran", "not-granted"]);
});

test.each([
  "yes",
  true,
  null,
  {},
  { grant: ["refund Shop:Odrer(a)"] },
  { grant: [NEED], use: 1 },
  { grant: [Shop.refund.Order(undefined)] },
])("%j is no answer, and leaves the request waiting", async (given) => {
  const { call, answer, granted } = await refusedOnce();
  await expect(answer(given as never)).rejects.toThrow(AnswerError);
  expect([await granted(), await call("refund", A)]).toEqual([[], "not-granted"]);
  await answer(" Once\n" as never);
  expect(await call("refund", A)).toBe("ran");
});

test("a request is answered once, and only under its own principal", async () => {
  const { guard, granted } = await refusedOnce();
  const id = (await guard.requests("ann"))[0]?.id ?? "";
  await expect(guard.answer("bob", id, "always")).rejects.toThrow(AnswerError);
  await guard.answer("ann", id, "once");
  await expect(guard.answer("ann", id, "always")).rejects.toThrow(AnswerError);
  expect(await granted()).toEqual([]);
});

test("requests and approvals expire", async () => {
  const { guard, clock, call, answer } = await refusedOnce({ requestsExpireIn: "1h" });
  const id = (await guard.requests("ann"))[0]?.id ?? "";
  clock.now += HOUR;
  expect([await guard.requests("ann"), await guard.allRequests()]).toEqual([[], []]);
  await expect(guard.answer("ann", id, "once")).rejects.toThrow("may have expired");
  await call("refund", A);
  await answer("once");
  clock.now += HOUR;
  expect(await call("refund", A)).toBe("not-granted");
});

test.each(["once", "always", "deny"] as const)(
  "a request loses its arguments when it is answered %s",
  async (word) => {
    const { store, answer, entries } = await refusedOnce();
    const stored = async () => JSON.stringify([await store.rows({ table: "requests" }), await entries()]);
    expect(await stored()).toContain("private");
    await answer(word);
    expect(await stored()).not.toContain("private");
  },
);

test("an approval does not cover a need that a look-up has changed since it was shown", async () => {
  let amount = 5;
  const refund = { resolve: () => ({ amount }), needs: "refund Shop:Order($order)::Amount($amount)" };
  const { guard, call, answer } = await refusedOnce({ tools: { refund } });
  await answer("once");
  amount = 500;
  expect(await call("refund", A)).toBe("not-granted");
  expect(await guard.requests("ann")).toMatchObject([{ missing: ["refund Shop:Order(a)::Amount(500)"] }]);
});

test("an approval does not cover what was held when it was shown and has been revoked since", async () => {
  const { guard, call, answer } = openShop();
  const both = { order: ["a", "b"] };
  const { id } = await guard.grant("ann", "read Shop:Order(a)");
  await call("view", both);
  await answer("once");
  await guard.revoke("ann", id);
  expect(await call("view", both)).toBe("not-granted");
  await answer("once");
  expect(await call("view", both)).toBe("ran");
});

test("no answer widens a sub-agent", async () => {
  const { guard, thread, call, answer } = openShop();
  const on = thread.delegate("reader", ["read Shop:Order(a|b)"]);
  expect(await call("view", { order: "a" }, { on })).toBe("not-granted");
  await answer({ grant: ["read Shop:Order(?)"], uses: 2 });
  expect([await call("view", { order: "c" }, { on }), await guard.requests("ann")]).toEqual([
    "not-delegated",
    [],
  ]);
  expect([await call("view", { order: "a" }, { on }), await call("view", { order: "c" })]).toEqual([
    "ran",
    "ran",
  ]);
  expect(await call("view", { order: "b" }, { on })).toBe("not-granted");
});

describe("onAsk", () => {
  test.each([
    ["once", "ran"],
    [{ answer: "always", by: { id: "maria" } }, "ran"],
    [{ grant: ["refund Shop:Order(?)"] }, "ran"],
    [{ grant: ["read Shop:Order(?)"] }, "declined"],
    ["deny", "declined"],
  ] as const)("may answer %j", async (given, verdict) => {
    const onAsk = vi.fn(async () => given);
    expect(await openShop({ onAsk }).call("refund", A)).toBe(verdict);
    expect(onAsk.mock.calls).toMatchObject([[{ missing: [NEED] }, { principal: "ann" }]]);
  });

  test.each([() => {}, () => true, () => "sent", () => ({ ok: true }), fail])(
    "that only notifies, or fails, hears once and leaves the request waiting (%#)",
    async (notify) => {
      const onAsk = vi.fn(notify as () => undefined);
      const { call, answer } = await refusedOnce({ onAsk });
      expect([await call("refund", A), onAsk.mock.calls.length]).toEqual(["not-granted", 1]);
      await answer("once");
      expect(await call("refund", A)).toBe("ran");
    },
  );

  test("may itself use the guard", async () => {
    const shop = openShop({ onAsk: ({ id }): Promise<void> => shop.guard.answer("ann", id, "once") });
    expect(await shop.call("refund", A)).toBe("ran");
  });
});

describe("a flood of refused calls", () => {
  test("makes a bounded number of requests, and leaves other threads and granted calls working", async () => {
    const onAsk = vi.fn();
    const { guard, call, attempt } = openShop({ onAsk });
    await Promise.all(Array.from({ length: 2_000 }, (_, order) => call("view", { order })));
    expect(await guard.requests("ann")).toHaveLength(LIMITS.requestsPerThread);
    expect(onAsk).toHaveBeenCalledTimes(LIMITS.requestsPerThread);
    expect(await attempt("refund", A)).toHaveProperty("reason", expect.stringContaining("Too many requests"));
    expect(await attempt("refund", A, { on: guard.thread("ann", "other") })).toHaveProperty("request.id");
    expect(await call("time")).toBe("ran");
  });

  test("is bounded across threads too", async () => {
    const { guard, call } = openShop();
    for (let order = 0; order < LIMITS.requestsPerPrincipal + 20; order++) {
      await call("view", { order }, { on: guard.thread("ann", `chat-${order % 40}`) });
    }
    expect(await guard.requests("ann")).toHaveLength(LIMITS.requestsPerPrincipal);
  });

  test("with arguments too large to show asks nobody, and gets a short reason", async () => {
    const { guard, attempt } = openShop();
    const order = Array.from({ length: 500 }, (_, at) => String(at).padEnd(1_000, "x"));
    expect(await attempt("view", { order })).toHaveProperty(
      "reason",
      expect.stringMatching(/^.{0,4000}too large/),
    );
    expect(await guard.requests("ann")).toEqual([]);
  });
});
