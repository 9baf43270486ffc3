import * as fc from "fast-check";
import { expect, test } from "vitest";
import { openShop } from "../guard/test/shop.ts";

type Order = { id: string };

const text = (data: unknown) => ({
  type: "text",
  text: typeof data === "string" ? data : JSON.stringify(data),
});
const resource = (data: unknown) => ({
  type: "resource",
  resource: { uri: "shop://all", text: JSON.stringify(data) },
});

const SHAPES: Record<string, (orders: Order[]) => object> = {
  "one block": (orders) => ({ content: [text(orders)] }),
  "a block for each item": (orders) => ({ content: orders.map(text) }),
  "blocks and structured content": (orders) => ({
    content: orders.map(text),
    structuredContent: { result: orders },
  }),
  "an embedded resource": (orders) => ({ content: [resource(orders)] }),
  "a resource for each item": (orders) => ({ content: orders.map(resource) }),
  "an error": (orders) => ({ content: [text(orders)], isError: true }),
};

function search(result: object, policy = "") {
  const tools = { search: { needs: [], each: "read Shop:Order($id)" }, ship: [] };
  const { thread } = openShop({ tools, policy, grants: "read Shop:Order(a|b)" });
  return { thread, shown: thread.run("search", {}, () => result) };
}

test.each(Object.entries(SHAPES))("%s keeps its shape, less the withheld items", (_, shape) => {
  const others = fc.array(fc.constantFrom("a", "b", "secret").map((id) => ({ id })));
  return fc.assert(
    fc.asyncProperty(others, async (rest) => {
      const orders = [...rest, { id: "a" }];
      expect(await search(shape(orders)).shown).toEqual(shape(orders.filter(({ id }) => id !== "secret")));
    }),
    { numRuns: 20 },
  );
});

test("what stands beside the items cannot repeat one, and structured content keeps its keys and types", async () => {
  const [mine, secret] = [{ id: "a" }, { id: "secret", total: 7 }];
  const structuredContent = { orders: [mine, secret], best: secret, summary: "secret", more: false };
  expect(await search({ content: [text("Found secret")], structuredContent }).shown).toEqual({
    content: [text([mine])],
    structuredContent: { orders: [mine], best: { id: "", total: 0 }, summary: "", more: false },
  });
});

test("the items in an error count against rules", async () => {
  const policy = "rule r: forbid call ship when seen read Shop:Order(a)";
  for (const id of ["a", "b"]) {
    const { thread, shown } = search({ content: [text("Partial:"), text([{ id }])], isError: true }, policy);
    await shown;
    expect((await thread.check("ship")).allowed).toBe(id === "b");
  }
});

test("an error in plain words is shown, and one with data that cannot be read is not", async () => {
  const error = (words: string) => ({ content: [text(words)], isError: true });
  expect(await search(error("No such shop")).shown).toEqual(error("No such shop"));
  await expect(search(error('Partial: [{"id":"secret"}]')).shown).rejects.toThrow("withheld");
  await expect(search({ ...error("Partial"), rows: [{ id: "secret" }] }).shown).rejects.toThrow("withheld");
});

test("a page is not taken for one item", async () => {
  await expect(search({ content: [text({ id: "a", orders: [{ id: "secret" }] })] }).shown).rejects.toThrow(
    "withheld",
  );
});

test("a rule reads structured content if the text is prose", async () => {
  const policy = 'rule r: forbid call ship when seen done call get -> (label: "secret")';
  for (const label of ["secret", "public"]) {
    const { thread } = openShop({ tools: { get: [], ship: [] }, policy });
    await thread.run("get", {}, () => ({ content: [text("Here")], structuredContent: { label } }));
    expect((await thread.check("ship")).allowed).toBe(label === "public");
  }
});

const BOTH = [{ id: "a" }, { id: "secret" }];

test.each<[string, (orders: Order[]) => object]>([
  ["beside another list", (orders) => ({ orders, warnings: [] })],
  ["under several keys", (orders) => ({ data: { orders } })],
])("structured items are found %s", async (_, shape) => {
  const { shown } = search({ content: [text("Found")], structuredContent: shape(BOTH) });
  expect(await shown).toEqual({ content: [text([{ id: "a" }])], structuredContent: shape([{ id: "a" }]) });
});

test.each<[string, (orders: Order[]) => object]>([
  ["as JSON text", (orders) => ({ result: JSON.stringify(orders) })],
  ["with nulls", (orders) => ({ result: orders.map((order) => ({ ...order, note: null })) })],
  ["by id", (orders) => Object.fromEntries(orders.map((order) => [order.id, order]))],
])("structured content that repeats the items %s keeps just those that are shown", async (_, shape) => {
  const { shown } = search({ content: [text(BOTH)], structuredContent: shape(BOTH) });
  expect(await shown).toEqual({ content: [text([{ id: "a" }])], structuredContent: shape([{ id: "a" }]) });
});

test("an item with a long number stays in structured content", async () => {
  const json = '[{"id":"a","number":1234567890123456789}]';
  const structuredContent = { result: JSON.parse(json) };
  expect(await search({ content: [text(json)], structuredContent }).shown).toMatchObject({
    structuredContent,
  });
});

test("a resource of which nothing is shown does not give its address", async () => {
  const secret = { type: "resource", resource: { uri: "shop://secret", text: '[{"id":"secret"}]' } };
  const mine = resource([{ id: "a" }]);
  expect(await search({ content: [secret, mine] }).shown).toEqual({ content: [mine] });
});

test("a byte order mark is no part of the data, and a label in brackets is no list", async () => {
  const marked = { content: [text(`\ufeff${JSON.stringify(BOTH)}`)] };
  expect(await search(marked).shown).toEqual({ content: [text([{ id: "a" }])] });
  const error = { content: [text("[Errno 2] No such file")], isError: true };
  expect(await search(error).shown).toEqual(error);
});

test("two long ids that would round to one number are two items", async () => {
  const [mine, other] = [{ id: "1234567890123456789" }, { id: "1234567890123456788" }];
  const tools = { search: { needs: [], each: "read Shop:Order($id)" } };
  const { thread } = openShop({ tools, grants: `read Shop:Order(${mine.id})` });
  const result = (orders: Order[]) => ({ content: [text(orders)], structuredContent: { orders } });
  expect(await thread.run("search", {}, () => result([mine, other]))).toMatchObject(result([mine]));
});
