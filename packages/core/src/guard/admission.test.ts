import { expect, test } from "vitest";
import { type Decision, DeniedError, memoryStore, type SignatureOptions, StoreError } from "../index.ts";
import { fail, openShop, Shop } from "./test/shop.ts";

const ORDERS = [{ id: "a" }, { id: "b", note: "private" }, { id: "c" }];
const SHOWN = [{ id: "a" }, { id: "c" }];

function searching(search: Partial<SignatureOptions> = {}, options?: Parameters<typeof openShop>[0]) {
  const tools = { search: { needs: [], each: "read Shop:Order($id)", ...search } };
  const shop = openShop({ tools, grants: "read Shop:Order(a|c)", ...options });
  return { ...shop, search: (result: unknown) => shop.thread.run("search", {}, () => result) };
}

test.each<SignatureOptions["each"]>(["read Shop:Order($id)", (order) => Shop.read.Order(order.id)])(
  "each drops the items that are not granted, and records those that are (%#)",
  async (each) => {
    const { guard, search, entries } = searching({ each });
    expect(await search(ORDERS)).toEqual(SHOWN);
    const needs = ["read Shop:Order(a)", "read Shop:Order(c)"];
    expect(await entries()).toContainEqual(expect.objectContaining({ kind: "items", needs, withheld: 1 }));
    expect(await guard.requests("ann")).toEqual([]);
    await guard.grant("ann", "read Shop:Order(b)");
    expect(await search(ORDERS)).toEqual(ORDERS);
  },
);

test("an item whose need cannot be told is dropped", async () => {
  expect(await searching().search([{}, null, "a", { id: {} }, ...SHOWN])).toEqual(SHOWN);
  expect(await searching({ each: fail }).search(ORDERS)).toEqual([]);
});

test("each item shown draws a use", async () => {
  const { guard, search } = searching({}, { grants: [] });
  await guard.grant("ann", "read Shop:Order(?)", { uses: 2 });
  expect([await search(ORDERS), await search(ORDERS)]).toEqual([ORDERS.slice(0, 2), []]);
});

test("the model is told that items were withheld, and a stream pays for each item once", async () => {
  const { guard, thread } = searching({}, { grants: [] });
  await guard.grant("ann", "read Shop:Order(a|c)", { uses: 2 });
  const admission = await thread.admit("search", {});
  expect(await admission.show(ORDERS.slice(0, 1))).toMatchObject({ forModel: [{ id: "a" }], withheld: 0 });
  const notice = expect.stringContaining("1 item was withheld");
  expect(await admission.show(ORDERS)).toMatchObject({ forModel: { items: SHOWN, notice }, withheld: 1 });
});

test("result decodes text and MCP results, and nothing of them is kept but the admitted items", async () => {
  const { search } = searching({ result: (text: string) => JSON.parse(text).orders });
  const text = JSON.stringify({ orders: ORDERS, first: "private" });
  expect(await search(text)).toBe(JSON.stringify(SHOWN));
  expect(await search({ content: [{ type: "text", text }], structuredContent: { orders: ORDERS } })).toEqual({
    content: [{ type: "text", text: JSON.stringify(SHOWN) }],
    structuredContent: { orders: SHOWN },
  });
});

test.each([[{ orders: ORDERS }], ["private"], [new Set(ORDERS)]])(
  "a result that is no list is withheld whole (%#)",
  async (result) => {
    for (const decoding of [{}, { result: JSON.parse }]) {
      const error = await searching(decoding)
        .search(result)
        .catch((thrown) => thrown);
      expect(error).toBeInstanceOf(DeniedError);
      expect(error).toHaveProperty(
        "message",
        "search ran, but its result is withheld because it could not be checked.",
      );
    }
  },
);

test("items that cannot be recorded are withheld", async () => {
  const store = memoryStore();
  const { thread } = searching({}, { store });
  const searchThenBreak = () => {
    store.commit = fail;
    return ORDERS;
  };
  await expect(thread.run("search", {}, searchThenBreak)).rejects.toThrow(StoreError);
});

test("shadow mode shows every item, and records which it would have dropped", async () => {
  const { guard, search } = searching({}, { mode: "shadow" });
  expect(await search(ORDERS)).toEqual(ORDERS);
  const { entries } = await guard.audit("ann", { verdict: "shadowed" });
  expect(entries).toMatchObject([{ missing: ["read Shop:Order(b)"] }]);
});

test("shadow mode leaves the form of a result as it is", async () => {
  const { search } = searching({ result: (text: string) => JSON.parse(text).orders }, { mode: "shadow" });
  const text = JSON.stringify({ orders: ORDERS, nextPage: 2 });
  expect(await search(text)).toBe(text);
});

test("a page whose list is named content is not taken for an MCP result", async () => {
  const { search } = searching({ result: (text: string) => JSON.parse(text).content });
  const typed = (type: string) => ORDERS.map((order) => ({ ...order, type }));
  expect(await search({ content: [], total: 0 })).toEqual([]);
  for (const type of ["order", "text"])
    expect(await search({ content: typed(type), total: 3 })).toEqual(SHOWN.map(({ id }) => ({ id, type })));
});

test("an MCP result with no content has no items", async () => {
  expect(await searching().search({ content: [] })).toEqual({ content: [{ type: "text", text: "[]" }] });
});

test("onDecision hears why a result was withheld whole", async () => {
  const heard: Decision[] = [];
  const { search } = searching({ result: async () => ORDERS }, { onDecision: (each) => heard.push(each) });
  await expect(search(ORDERS)).rejects.toThrow(DeniedError);
  const cause = { message: expect.stringContaining("must not be async") };
  expect(heard).toMatchObject([{ allowed: true }, { allowed: false, code: "error", cause }]);
});

test.each([undefined, (text: string) => JSON.parse(text)])(
  "an id that a number cannot hold keeps its digits (%#)",
  async (result) => {
    const { search } = searching({ result }, { grants: "read Shop:Order(9007199254740993)" });
    const text = '[{"id":9007199254740992},{"id":9007199254740993,"score":0.30000000000000004}]';
    expect(await search(text)).toBe('[{"id":"9007199254740993","score":0.30000000000000004}]');
  },
);

test.each([
  { content: [{ type: "text", text: "no" }] },
  { content: [{ type: "chart" }] },
  { content: [], requestId: 7 },
])("an MCP result that reports an error excuses nothing, whatever else it holds (%#)", async (result) => {
  const policy = "rule r: forbid call ship unless seen done call search";
  const { thread } = openShop({ tools: { search: [], ship: [] }, policy });
  for (const isError of [true, false]) {
    await thread.run("search", {}, () => ({ ...result, isError }));
    expect((await thread.check("ship")).allowed).toBe(!isError);
  }
});

test("result gets the text as it came, unless that holds a long id", async () => {
  const text = '[ { "id": "a", "score": 0.30000000000000004 } ]';
  const given: string[] = [];
  await searching({ result: (each) => given.push(each) && JSON.parse(each) }).search(text);
  expect(given).toEqual([text]);
});
