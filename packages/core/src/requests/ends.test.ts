import { describe, expect, test, vi } from "vitest";
import { fail, HOUR, openShop } from "../guard/test/shop.ts";
import { LIMITS, memoryStore, type PendingRequest, StoreError } from "../index.ts";

const A = { order: "a" };
const RULE = { grants: "refund Shop:Order(?)", policy: "rule big: ask call refund" };
const saying = (...words: string[]) => ({ words: () => words });
const idOf = (outcome: unknown) => (outcome as { request: PendingRequest }).request.id;

describe("a no", () => {
  test("from the chat holds until the person's next message, and gives the model its reason", async () => {
    const { attempt, call } = openShop({ askable: "all" });
    const turn = saying("Look at a");
    await call("view", A, { ...turn, pause: "1" });
    const declined = { code: "declined", reason: expect.stringContaining("Their reason: Try b.") };
    expect(
      await attempt("view", A, { ...turn, pause: "1", resume: { answer: { deny: " Try b. " } } }),
    ).toMatchObject(declined);
    expect(await attempt("view", A, { ...turn, pause: "2" })).toMatchObject(declined);
    const next = { ...saying("Look at a", "Look at a"), pause: "3" };
    expect(await attempt("view", A, next)).toHaveProperty("request.audience", "chat");
    expect(await call("view", A, { ...next, resume: { answer: "once" } })).toBe("ran");
  });

  test("from a chat whose messages are not known holds for a quarter of an hour", async () => {
    const { thread, call, clock } = openShop({ askable: "all" });
    await call("view", A, { pause: "1" });
    await thread.decline("1");
    expect(await call("view", A, { pause: "2" })).toBe("declined");
    clock.now += HOUR / 4;
    expect(await call("view", A, { pause: "3" })).toBe("not-granted");
  });

  test("from an operator holds for the missing permissions, whatever else is asked with them, until it is lifted", async () => {
    const { guard, call, answer } = openShop();
    await call("view", A, saying("one"));
    await answer({ deny: "Not hers" });
    expect(await call("view", { order: ["a", "b"] }, saying("one", "two"))).toBe("declined");
    const denials = await guard.denials("ann");
    expect(denials).toMatchObject([
      { thread: "chat", missing: ["read Shop:Order(a)"], reason: "Not hers", by: "maria" },
    ]);
    const id = denials[0]?.id ?? "";
    expect([await guard.lift("ann", id), await guard.lift("ann", id), await call("view", A)]).toEqual([
      true,
      false,
      "not-granted",
    ]);
    await answer("once");
    expect(await call("view", A)).toBe("ran");
  });

  test("to a rule's question holds for those arguments, and the third closes the question", async () => {
    const { call, answer } = openShop({ ...RULE, tools: { refund: "refund Shop:Order($order)" } });
    for (const amount of [90_000, 600, 500]) {
      expect(await call("refund", { ...A, amount })).toBe("needs-approval");
      await answer("deny");
      expect(await call("refund", { ...A, amount })).toBe("declined");
    }
    expect(await call("refund", { ...A, amount: 1 })).toBe("declined");
  });

  test("stands though a grant has covered its request meanwhile", async () => {
    const { guard, call, effects } = openShop({ askable: "all" });
    for (const pause of ["1", "2"]) await call("view", A, { pause });
    await guard.grant("ann", "read Shop:Order(a)");
    expect([await call("view", A, { pause: "1", resume: { answer: "deny" } }), effects]).toEqual([
      "declined",
      [],
    ]);
    expect(await call("view", A, { pause: "2" })).toBe("ran");
  });
});

test("what an edit withholds is not asked about again in that turn", async () => {
  const { call } = openShop({ askable: "all" });
  const [turn, both] = [saying("Look"), { order: ["a", "b"] }];
  await call("view", both, { ...turn, pause: "1" });
  expect(
    await call("view", both, { ...turn, pause: "1", resume: { answer: { grant: "read Shop:Order(a)" } } }),
  ).toBe("declined");
  expect([await call("view", { order: "b" }, { ...turn, pause: "2" }), await call("view", A, turn)]).toEqual([
    "declined",
    "ran",
  ]);
  expect(await call("view", { order: "b" }, { ...saying("Look", "And b"), pause: "3" })).toBe("not-granted");
});

test("a grant's uses cover as many requests as they can serve, the answered one first", async () => {
  const { guard, call, answer, clock } = openShop();
  for (const order of ["a", "b", "c"]) await call("view", { order, at: clock.now++ });
  await answer({ grant: "read Shop:Order(?)", uses: 2 });
  expect(await guard.requests("ann")).toMatchObject([{ args: { order: "b" } }]);
});

test("yolo covers the requests that no rule makes, and shadow covers all", async () => {
  const { guard, call } = openShop({ ...RULE, modes: ["yolo", "shadow"] });
  await Promise.all([call("view", A), call("refund", A)]);
  await guard.setMode("ann", "yolo");
  expect(await guard.requests("ann")).toMatchObject([{ tool: "refund" }]);
  await guard.setMode("ann", "shadow");
  expect(await guard.requests("ann")).toEqual([]);
});

test("withdrawing is no refusal and no denied step", async () => {
  const policy = "rule r: forbid call view when seen denied call view";
  const { thread, call } = openShop({ askable: "all", policy });
  await call("view", A, { pause: "1" });
  await thread.withdraw("1");
  await call("view", A, { pause: "2" });
  expect(await call("view", A, { pause: "2", resume: { answer: "once" } })).toBe("ran");
});

test("a new chat can ask however many requests have been abandoned", async () => {
  const { guard, attempt, clock } = openShop();
  const ask = (thread: string, order: unknown) =>
    attempt("view", { order, at: clock.now++ }, { on: guard.thread("ann", thread) });
  const oldest = idOf(await ask("old 0", 0));
  for (let at = 1; at < LIMITS.requestsPerPrincipal; at++) await ask(`old ${at}`, at);
  expect(await ask("new", "a")).toHaveProperty("request.thread", "new");
  expect(await guard.waitFor("ann", oldest)).toEqual({ state: "withdrawn" });
  expect(await guard.requests("ann")).toHaveLength(LIMITS.requestsPerPrincipal);
});

test("a call that waits for a manager is not told to try again later", async () => {
  const policy = "rule cap per thread by manager: ask call time when count call time within 1d > 1";
  const { attempt } = openShop({ policy });
  await attempt("time");
  expect(await attempt("time")).toHaveProperty(
    "reason",
    expect.stringMatching(/^(?!.*Try again).*for an operator/),
  );
});

describe("onAsk", () => {
  test.each([
    ["always", 1],
    ["once", 3],
  ] as const)("that answers %s lets identical calls all run", async (answer, questions) => {
    const onAsk = vi.fn(async () => answer);
    const { call } = openShop({ onAsk });
    expect(await Promise.all([1, 2, 3].map(() => call("view", A)))).toEqual(["ran", "ran", "ran"]);
    expect(onAsk).toHaveBeenCalledTimes(questions);
  });

  test("need not return for an answer from elsewhere to count", async () => {
    const store = memoryStore();
    const onAsk = () =>
      openShop({ store })
        .answer("once")
        .then(() => new Promise<never>(() => {}));
    expect(await openShop({ store, onAsk }).call("view", A)).toBe("ran");
  });
});

describe("waitFor", () => {
  test("hears of an answer on another server, also after an outage", async () => {
    const store = memoryStore();
    const { guard, attempt } = openShop({ store });
    const id = idOf(await attempt("view", A));
    const read = vi.spyOn(store, "read").mockImplementationOnce(fail);
    const ending = guard.waitFor("ann", id);
    await vi.waitFor(() => expect(read).toHaveBeenCalled());
    await openShop({ store }).answer({ deny: "No" });
    expect(await ending).toEqual({ state: "answered", answer: { deny: "No" }, by: "maria" });
  });

  test("ends with its signal, with the guard, and when the request expires", async () => {
    const { guard, attempt, clock } = openShop({ requestsExpireIn: "1h" });
    const id = idOf(await attempt("view", A));
    await expect(guard.waitFor("ann", id, { signal: AbortSignal.timeout(1) })).rejects.toThrow("timeout");
    const ending = guard.waitFor("ann", id);
    clock.now += HOUR;
    expect(await ending).toEqual({ state: "expired" });
    const cut = expect(guard.waitFor("ann", idOf(await attempt("view", A)))).rejects.toThrow(StoreError);
    await guard.close();
    await cut;
  });
});

describe("a run that pauses for an operator", () => {
  const paused = { pause: "1", operator: "pause" } as const;

  test("goes on once after the operator's yes, and not after the chat's", async () => {
    const { call, answer, granted } = openShop();
    await call("view", A, paused);
    expect([await call("view", A, { ...paused, resume: { answer: "always" } }), await granted()]).toEqual([
      "not-granted",
      [],
    ]);
    await answer("always");
    expect([await call("view", A, paused), await call("view", A, paused)]).toEqual(["ran", "request-ended"]);
  });

  test("shares the request that is already waiting, and hears the reason for a no", async () => {
    const { guard, attempt, answer } = openShop();
    expect(idOf(await attempt("view", A))).toBe(idOf(await attempt("view", A, paused)));
    await answer({ deny: "Too late" });
    expect(await attempt("view", A, { ...paused, resume: {} })).toHaveProperty(
      "reason",
      expect.stringContaining("Too late"),
    );
    expect(await guard.requests("ann")).toEqual([]);
  });
});
