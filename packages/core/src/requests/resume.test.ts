import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { fail, openShop, Shop } from "../guard/test/shop.ts";
import type { Answer } from "../index.ts";
import type { Resume } from "./resume.ts";

const MINE = { order: "mine" };
const THEIRS = { order: "theirs" };
const askable = ["read Shop:Order(mine)"];
const pause = "call-1";
const answering = (answer: unknown, more?: Partial<Resume>) => ({
  pause,
  resume: { answer: answer as Answer, ...more },
});

async function paused(options?: Parameters<typeof openShop>[0]) {
  const shop = openShop({ askable, ...options });
  expect(await shop.attempt("view", MINE, { pause })).toHaveProperty("request.audience", "chat");
  return shop;
}

test.each([
  [undefined, "operator"],
  [[], "operator"],
  [["read Shop:Order(theirs)"], "operator"],
  [fail, "operator"],
  [() => Shop.read.Order(undefined), "operator"],
  [askable, "chat"],
  [() => askable, "chat"],
  ["all", "chat"],
] as const)("with askable %j, a call that can pause is put to the %s", async (given, audience) => {
  const onAsk = vi.fn();
  const { attempt } = openShop({ askable: given, onAsk });
  expect(await attempt("view", MINE, { pause })).toHaveProperty("request.audience", audience);
  expect(onAsk).toHaveBeenCalledTimes(audience === "operator" ? 1 : 0);
});

test("an answer runs the call once, and sending it again does not", async () => {
  const { call, effects } = await paused();
  expect(await call("view", MINE, answering("once"))).toBe("ran");
  expect([await call("view", MINE, answering("once")), effects]).toEqual(["request-ended", [MINE]]);
});

test("a framework may ask with the answer first, and run the call with it later", async () => {
  const { thread, call } = await paused();
  const yes = answering("once");
  expect((await thread.ask("view", MINE, yes)).allowed).toBe(true);
  expect([await call("view", MINE, yes), await call("view", MINE, yes)]).toEqual(["ran", "request-ended"]);
});

test("a no stands, even against a grant that came meanwhile", async () => {
  const { guard, call } = await paused();
  await guard.grant("ann", "read Shop:Order(?)");
  expect(await call("view", MINE, answering("deny"))).toBe("declined");
  expect(await call("view", MINE, answering("once"))).toBe("request-ended");
  expect(await call("view", MINE, { pause: "call-2" })).toBe("ran");
});

test("an operator's no stands against the person's yes, and the other way round", async () => {
  for (const [operator, person] of [
    ["deny", "once"],
    ["once", "deny"],
  ] as const) {
    const { call, answer } = await paused();
    await answer(operator);
    expect(await call("view", MINE, answering(person))).toMatch(/request-ended|declined/);
  }
});

test("decline says no to what is asked under a pause", async () => {
  const { guard, thread, call } = await paused();
  await thread.decline(pause);
  expect([await guard.requests("ann"), await call("view", MINE, { pause: "call-2" })]).toEqual([
    [],
    "declined",
  ]);
});

test("an answer counts for no other arguments, pause, thread, principal or request", async () => {
  const { guard, call, granted } = await paused({ askable: "all" });
  const yes = answering("always");
  expect(await call("view", THEIRS, yes)).toBe("no-request");
  expect(await call("view", MINE, { ...yes, pause: "call-2" })).toBe("no-request");
  expect(await call("view", MINE, { ...yes, on: guard.thread("ann", "other") })).toBe("no-request");
  expect(await call("view", MINE, { ...yes, on: guard.thread("bob", "chat") })).toBe("no-request");
  expect(await call("view", MINE, answering("always", { request: "another" }))).toBe("not-granted");
  expect([await granted(), await call("view", MINE, yes)]).toEqual([[], "ran"]);
});

test("an edit may not go beyond askable", async () => {
  const { call, granted } = await paused();
  expect(await call("view", MINE, answering({ grant: ["read Shop:Order(?)"] }))).toBe("not-granted");
  expect([await granted(), await call("view", MINE, answering({ grant: askable }))]).toEqual([[], "ran"]);
});

test("a person who has lost the right to approve since they were asked cannot", async () => {
  const list = [...askable];
  const { call, answer } = await paused({ askable: () => list });
  list.pop();
  expect(await call("view", MINE, answering("once"))).toBe("not-granted");
  await answer("once");
  expect(await call("view", MINE, answering("once"))).toBe("ran");
});

test("a paused call resumes on another server", async () => {
  const { store } = await paused();
  expect(await openShop({ askable, store }).call("view", MINE, answering("thread"))).toBe("ran");
});

test("no run of messages from a customer approves anything outside askable", () => {
  const edits = ["mine", "theirs", "mine|theirs", "?"].map((order) => ({
    grant: [`read Shop:Order(${order})`],
  }));
  const resume = fc.record({
    answer: fc.oneof(fc.constantFrom<unknown>("once", "thread", "always", "deny", ...edits), fc.jsonValue()),
    foreign: fc.boolean(),
    last: fc.boolean(),
  });
  const message = fc.record({
    args: fc.constantFrom<unknown>(MINE, MINE, THEIRS, { order: ["mine", "theirs"] }, {}),
    pause: fc.constantFrom("call-1", "call-2", undefined),
    resume: fc.option(resume, { nil: undefined, freq: 2 }),
    names: fc.option(fc.nat(2)),
    asks: fc.boolean(),
  });
  const property = fc.asyncProperty(fc.array(message, { maxLength: 14, size: "max" }), async (messages) => {
    const { guard, thread, call, effects, granted } = openShop({ askable });
    for (const { args, pause, resume, names, asks } of messages) {
      const request = names === null ? undefined : (await guard.requests("ann"))[names]?.id;
      const options = { pause, resume: resume && ({ ...resume, request } as Resume) };
      await (asks ? thread.ask("view", args, options) : call("view", args, options));
    }
    expect(effects.filter((args) => args !== MINE)).toEqual([]);
    expect((await granted()).filter((permission) => !askable.includes(permission))).toEqual([]);
  });
  return fc.assert(property, { numRuns: 300 });
});
