import { createGuard, defineApp, integer, memoryStore, StoreError } from "@ac4a/core";
import { expect, test } from "vitest";
import "./vitest.ts";

const Book = defineApp("Book", { actions: ["read"], resources: { Page: integer({ min: 1, max: 99 }) } });
const thread = createGuard({
  apps: [Book],
  store: memoryStore(),
  grants: "read Book:Page(1..10)",
  tools: { read: "read Book:Page($pages)" },
}).thread("ann", "1");
const allowed = await thread.check("read", { pages: [1] });
const refused = await thread.check("read", { pages: [10, 11, 12, 20] });

test("each matcher passes on its own verdict and fails on the other, saying what happened", () => {
  expect(allowed).toBeAllowed();
  expect(refused).toBeRefused();
  expect(refused).not.toBeAllowed();
  expect(() => expect(refused).toBeAllowed()).toThrow(/read to be allowed.*missing: read Book:Page\(11/s);
  expect(() => expect(allowed).toBeRefused()).toThrow("It was allowed, and needs read Book:Page(1).");
  expect(() => expect(refused).not.toBeRefused()).toThrow("Expected read not to be refused.");
});

test("a remainder matches in any spelling and order", () => {
  expect(refused).toBeRefused({ missing: "READ book:page(20 | 11..12)" });
  expect(refused).toBeRefused({ missing: [Book.read.Page(20), "read Book:Page(12)", Book.read.Page(11)] });
});

test.each([["read Book:Page(11..12)"], ["read Book:Page(11..20)"], [[]]])(
  "%s is not the remainder",
  (missing) => {
    expect(() => expect(refused).toBeRefused({ missing })).toThrow("Expected read to be refused.");
  },
);

test("the code and the rules must be the decision's own", () => {
  const forbidden = { ...refused, code: "forbidden", rules: ["quiet", "cap"] };
  expect(forbidden).toBeRefused({ code: "forbidden", rules: ["cap", "quiet"] });
  expect(forbidden).not.toBeRefused({ rules: "cap" });
  expect(forbidden).not.toBeRefused({ code: "not-granted" });
  expect(refused).toBeRefused({ rules: [] });
});

test("the error of a refused run is matched as its decision", async () => {
  await expect(thread.run("read", { pages: 50 }, () => "text")).rejects.toBeRefused({
    missing: "read Book:Page(50)",
  });
});

test("a mistake in the test fails it, also under not", () => {
  expect(() => expect(thread.check("read")).not.toBeAllowed()).toThrow("Await it.");
  expect(() => expect(undefined).not.toBeRefused()).toThrow("thread.check()");
  expect(() => expect(new StoreError("The store is down.")).not.toBeAllowed()).toThrow("The store is down.");
  expect(() => expect(refused).not.toBeRefused({ missing: "read Book:Pgae(1)" })).toThrow(
    "Choose from: Page.",
  );
  // @ts-expect-error: the field is `rules`
  expect(() => expect(refused).toBeRefused({ rule: "cap" })).toThrow("any of: missing, rules, code");
});
