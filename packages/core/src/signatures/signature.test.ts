import { describe, expect, test } from "vitest";
import { z } from "zod";
import { fail, openShop, Shop } from "../guard/test/shop.ts";
import { byName, ConfigError, LIMITS, signature } from "../index.ts";

const input = z.object({ order: z.string(), amount: z.number(), rush: z.boolean().optional() });
const REFUND = "refund Shop:Order($order)::Amount($amount)";

test.each<[string, unknown]>([
  ["a template", REFUND],
  ["a list of templates", [REFUND, "read Shop:Order($other?)"]],
  ["a permission", Shop.refund.Order("a").Amount(5)],
  ["a function", (args: z.infer<typeof input>) => Shop.refund.Order(args.order).Amount(args.amount)],
  ["an asynchronous function", async () => [["refund Shop:Order(a)::Amount(5)"]]],
  ["options", { input, needs: REFUND }],
])("%s as a signature", async (_, refund) => {
  const { guard, attempt } = openShop({ tools: { refund: refund as string } });
  const args = { order: "a", amount: 5 };
  expect(await attempt("refund", args)).toHaveProperty(
    "reason",
    expect.stringMatching(
      /^Permission denied: refund did not run. Missing: refund Shop:Order\(a\)::Amount\(5\)\./,
    ),
  );
  await guard.grant("ann", "refund Shop:Order(a)::Amount(..5)");
  expect(await attempt("refund", args)).toBe("ran");
});

test("needs are a conjunction", async () => {
  const { guard, call } = openShop({ tools: { refund: [REFUND, "read Shop:Order($order)"] } });
  await guard.grant("ann", "refund Shop:Order(a)");
  expect(await call("refund", { order: "a" })).toBe("not-granted");
  await guard.grant("ann", "read Shop:Order(a)");
  expect(await call("refund", { order: "a" })).toBe("ran");
});

test.each(["?", "a|b", "1..9", "x)::Amount(1", "$order", "=a", '"a"'])(
  'an "always" for the argument %j grants that odd name alone',
  async (order) => {
    const { call, answer } = openShop();
    expect(await call("refund", { order, amount: 1 })).toBe("not-granted");
    await answer("always");
    expect(await call("refund", { order, amount: 1 })).toBe("ran");
    for (const other of ["a", "b", "x", 5, undefined]) {
      expect(await call("refund", { order: other, amount: 1 })).toBe("not-granted");
    }
  },
);

test.each<[unknown, string]>([
  [{ order: { $ne: null }, amount: 1 }, "order: Expected text"],
  [{ order: "a", amount: -1 }, "amount: Expected a number from 0"],
  [{ order: "a".repeat(LIMITS.valueLength + 1) }, "at most 32768 characters"],
  [{ order: Array(LIMITS.needs + 1).fill("a") }, "at most 10000 permissions"],
  ["a", "The arguments: Expected an object"],
])(
  "arguments that do not fit are refused with the cause, and nobody is asked (%#)",
  async (args, message) => {
    const { guard, attempt } = openShop({ grants: "refund Shop:Order(?)" });
    const reason = expect.stringMatching(`${message}.*Correct the call`);
    expect(await attempt("refund", args)).toMatchObject({ code: "invalid-arguments", reason });
    expect([await guard.requests("ann"), await attempt("refund", { order: "a", amount: 1 })]).toEqual([
      [],
      "ran",
    ]);
  },
);

test("arguments are checked against the input schema", async () => {
  const { call } = openShop({ grants: "refund Shop:Order(?)", tools: { refund: { input, needs: REFUND } } });
  expect(await call("refund", { order: "a", amount: "1" })).toBe("invalid-arguments");
  expect(await call("refund", { order: "a", amount: 1 })).toBe("ran");
});

test.each<[string, unknown]>([
  ["throws", fail],
  ["rejects", async () => fail()],
  ["returns nothing", () => undefined],
  ["returns true", () => true],
  ["returns a list with a hole in it", () => [undefined]],
  ["has a resolve that throws", { resolve: fail, needs: [] }],
  ["has a resolve that returns nothing", { resolve: () => undefined, needs: [] }],
])("a signature that %s refuses the call", async (_, view) => {
  const { attempt } = openShop({ mode: "yolo", tools: { view: view as string } });
  expect(await attempt("view")).toMatchObject({
    allowed: false,
    reason: expect.not.stringContaining("secret"),
  });
});

describe("resolve", () => {
  const orders: Record<string, { id: string; title: string }> = {
    1: { id: "a", title: "Tea" },
    2: { id: "b", title: "Pot" },
  };
  const view = signature({
    input: z.object({ number: z.string() }),
    resolve: async ({ number }) => (orders[number] ? { order: orders[number] } : {}),
    needs: "read Shop:Order($order.id)",
    show: ({ order }) => `View ${order?.title}`,
  });

  test("replaces what the model claims, even where the look-up finds nothing", async () => {
    const { call } = openShop({ grants: "read Shop:Order(a)", tools: { view } });
    expect(await call("view", { number: "2", order: { id: "a" } })).toBe("not-granted");
    expect(await call("view", { number: "3", order: { id: "a" } })).toBe("not-granted");
    expect(await call("view", { number: "1" })).toBe("ran");
  });

  test("feeds show, while the request keeps the model's own arguments", async () => {
    const { attempt } = openShop({ tools: { view } });
    const request = { summary: "View Pot", args: { number: "2" }, missing: ["read Shop:Order(b)"] };
    expect(await attempt("view", { number: "2" })).toMatchObject({ request });
  });
});

test("a tool's own name comes before a pattern, and a longer pattern before a shorter", async () => {
  const tools = { "git*": byName, "github_get_*": [], github_get_key: "read Shop:Order(key)" } as const;
  const { guard, call } = openShop({ tools });
  const verdicts = () =>
    Promise.all(
      ["github_get_x", "github_get_key", "github_push", "gitlab", "digit"].map((tool) => call(tool)),
    );
  expect(await verdicts()).toEqual(["ran", "not-granted", "not-granted", "not-granted", "unknown-tool"]);
  await guard.grant("ann", "use Tool:Name(github_push|github_get_key)");
  expect(await verdicts()).toEqual(["ran", "not-granted", "ran", "not-granted", "unknown-tool"]);
});

test.each<[object, RegExp]>([
  [{ store: undefined }, /^store: expected memoryStore\(\)/],
  [{ apps: [{}] }, /^apps\[0\]: expected what defineApp/],
  [{ tools: undefined }, /^tools: expected an object/],
  [{ polcy: "" }, /Unknown option "polcy". Choose from: apps, store/],
  [{ mode: "auto" }, /^mode: .*Choose from: ask, skip, infer, yolo, shadow/],
  [{ mode: "infer" }, /infer needs the infer option/],
  [{ grants: ["reed Shop:Order(?)"] }, /^grants: .*Choose from: read, refund/],
  [{ grants: Shop.read.Order(undefined) }, /^grants: Order was given no value/],
  [{ askable: ["read Shop:Odrer(?)"] }, /^askable: .*Choose from: Order/],
  [{ askable: true }, /^askable: expected "all"/],
  [{ askable: "ALL" }, /^askable: expected "all"/],
  [{ onAsk: "once" }, /onAsk: expected a function/],
  [{ clock: () => new Date() }, /^clock: .*epoch milliseconds/],
  [{ requestsExpireIn: "soon" }, /^requestsExpireIn: Expected a duration/],
  [{ tools: { t: undefined } }, /^tools.t: say what it needs/],
  [{ tools: { t: "read Shp:Order($a)" } }, /^tools.t: .*Choose from: Shop/],
  [{ tools: { t: { need: [] } } }, /^tools.t: Unknown option "need". Choose from: input/],
  [{ tools: { t: { needs: [], each: "read Shop:Id($id)" } } }, /^tools.t.each: .*Choose from: Order/],
  [{ tools: { t: { needs: [], input: {} } } }, /^tools.t.input: Expected a zod schema/],
  [{ tools: { t: { input, needs: "read Shop:Order($id)" } } }, /^tools.t: \$id: .*from: order, amount, rush/],
  [{ tools: { t: { input, needs: "read Shop:Order($rush)" } } }, /^tools.t: \$rush: Order takes text/],
])("a mistake in the configuration fails at start-up, with its place (%#)", (options, message) => {
  expect(() => openShop(options)).toThrow(ConfigError);
  expect(() => openShop(options)).toThrow(message);
});
