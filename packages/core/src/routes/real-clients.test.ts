// What clients and apps that others wrote do with routes: paging, saving, retrying, and the spellings of their forms.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import {
  createGuard,
  defineApp,
  type GuardOptions,
  guardFetch,
  memoryStore,
  type Routes,
  text,
} from "../index.ts";

const Doc = defineApp("Doc", { actions: ["read", "write", "delete"], resources: { Id: text() } });
const API = "https://api.test";
const LIST = { needs: [], each: "read Doc:Id($id)" };

/** Routes by method and path, on a server that answers with `reply`. */
function setUp(routes: Routes, options: Partial<GuardOptions> = {}, onRefusal?: "respond") {
  const guard = createGuard({ apps: [Doc], store: memoryStore(), tools: {}, mode: "skip", ...options });
  const placed = Object.fromEntries(
    Object.entries(routes).map(([key, route]) => [key.replace(" /", ` ${API}/`), route]),
  );
  const sent: string[] = [];
  const reply = vi.fn(() => new Response());
  const send: typeof fetch = async (url, init) => {
    sent.push(`${init?.method} ${String(url).slice(API.length)}`);
    return reply();
  };
  // A new one for each request, as a tool would make it.
  const call = (path: string, init?: RequestInit) =>
    guardFetch(guard.thread("ann", "t"), placed, { fetch: send, onRefusal })(API + path, init);
  async function read(path: string, data: unknown) {
    reply.mockReturnValueOnce(Response.json(data));
    return (await call(path)).json();
  }
  const post = (path: string, data: unknown, init?: RequestInit) =>
    call(path, {
      method: "POST",
      body: data instanceof URLSearchParams ? data : JSON.stringify(data),
      ...init,
    });
  return { guard, sent, reply, call, read, post };
}

const docs = (...ids: string[]) => ids.map((id) => ({ id, text: `text of ${id}` }));

test("a list that was cut is not sent back, until it has been read whole", async () => {
  const { guard, sent, read, post } = setUp(
    { "GET /docs": LIST, "POST|PUT /docs": [] },
    { grants: "read Doc:Id(a)" },
  );
  await expect(post("/docs", docs("a"))).rejects.toThrow("Read that list first");
  const cut = await read("/docs?_=1", docs("a", "b"));
  await read("/docs?page=2", []);
  for (const body of [cut, [], { docs: cut }])
    await expect(post("/docs/", body)).rejects.toThrow("items were withheld");
  await expect(post("/docs", 0, { method: "PUT", body: "- id: a" })).rejects.toThrow("items were withheld");
  expect(sent.filter((line) => !line.startsWith("GET"))).toEqual([]);
  await post("/docs", { id: "c", tags: ["new"] });
  await guard.grant("ann", "read Doc:Id(b)");
  await post("/docs", await read("/docs?_=2", docs("a", "b")));
  expect(sent.filter((line) => line === "POST /docs")).toHaveLength(2);
});

test("a cut list is known in a form of one item, and under any name in a PUT", async () => {
  const { guard, sent, read, post } = setUp(
    { "GET /docs": LIST, "POST|PUT /docs": [] },
    { grants: "read Doc:Id(a)" },
  );
  const writes = [
    ...["docs[]=a", "docs[0][id]=a", "_method=put&ids[]=a"].map(
      (form) => () => post("/docs", new URLSearchParams(form)),
    ),
    ...[{ ids: ["a"] }, { project: { items: docs("a") } }].map(
      (body) => () => post("/docs", body, { method: "PUT" }),
    ),
  ];
  await read("/docs", docs("a", "b"));
  for (const write of writes) await expect(write()).rejects.toThrow("items were withheld");
  expect(sent).toEqual(["GET /docs"]);
  await post("/docs", new URLSearchParams("docs[id]=c&tags[]=new"));
  await guard.grant("ann", "read Doc:Id(b)");
  await read("/docs", docs("a", "b"));
  for (const write of writes) await write();
  expect(sent).toHaveLength(3 + writes.length);
});

test.each([{ headers: { range: "items=0-0" } }, { method: "POST" }])(
  "a part of a list, read with %j, is not the whole",
  async (init) => {
    const { sent, reply, call, read, post } = setUp(
      { "GET|POST /docs": LIST, "PUT /docs": [] },
      { grants: "read Doc:Id(a)" },
    );
    await read("/docs", docs("a", "b"));
    reply.mockReturnValueOnce(Response.json(docs("a")));
    await call("/docs", init);
    await expect(post("/docs", docs("a"), { method: "PUT" })).rejects.toThrow("items were withheld");
    expect(sent).not.toContain("PUT /docs");
  },
);

test("a range of a list's bytes is withheld", async () => {
  const { reply, call } = setUp({ "GET /docs": LIST });
  reply.mockReturnValueOnce(new Response("4321", { status: 206 }));
  await expect(call("/docs", { headers: { range: "bytes=39-42" } })).rejects.toThrow("withheld");
});

test("a number of pages is not lowered", async () => {
  const { read } = setUp({ "GET /docs": { ...LIST, list: "items" } });
  const counts = { total: 4, total_pages: 2, pageCount: 2 };
  expect(await read("/docs", { ...counts, items: docs("a", "b") })).toEqual({ ...counts, items: [] });
});

test("a list may be sent to a route that merges", async () => {
  const { sent, read, post } = setUp({ "GET /docs": LIST, "POST /docs": { needs: [], merges: true } });
  await post("/docs", await read("/docs", docs("a")));
  expect(sent).toContain("POST /docs");
});

test("with a placeholder, paging by offset gives each admitted item once", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.boolean(), { maxLength: 12 }), async (granted) => {
      const all = docs(...granted.map((_, at) => `d${at}`));
      const admitted = all.filter((_, at) => granted[at]);
      const grants = admitted.map(({ id }) => Doc.read.Id(id));
      const { read } = setUp({ "GET /docs": { ...LIST, list: "items", placeholder: ["id"] } }, { grants });
      const seen: object[] = [];
      for (let total = 1; seen.length < total; ) {
        const skip = seen.length;
        const page = await read("/docs", { skip, total: all.length, items: all.slice(skip, skip + 5) });
        seen.push(...page.items);
        ({ total } = page);
      }
      expect(seen).toEqual(all.map((doc, at) => (granted[at] ? doc : { id: doc.id })));
    }),
    { numRuns: 25 },
  );
});

test("with none, the total beside a last page is lowered, so that paging ends", async () => {
  const { read } = setUp({ "GET /docs": { ...LIST, list: "items" } }, { grants: "read Doc:Id(a)" });
  const items = docs("a", "b");
  expect(await read("/docs", { total: 2, limit: 2, items })).toEqual({
    total: 1,
    limit: 2,
    items: docs("a"),
  });
  expect(await read("/docs", { total: 7, skip: 5, items })).toMatchObject({ total: 6 });
  expect(await read("/docs", { total: 7, skip: 0, items })).toMatchObject({ total: 7 });
});

test("a response with only counts passes, and one that could hold a record does not", async () => {
  const { read } = setUp({ "GET /docs": { ...LIST, list: "items" } });
  for (const data of [3, { count: 3 }, { data: { unreadCount: 1 } }, { items: null, next: "x" }])
    expect(await read("/docs", data)).toEqual(data);
  for (const data of [
    { id: 7, total: 90 },
    { count: "x" },
    { account: 7 },
    { data: [7] },
    { rows: docs("a") },
    docs("a"),
  ])
    await expect(read("/docs", data)).rejects.toThrow("withheld");
});

test("a form's _method is checked as that method, unless a POST there is mapped otherwise", async () => {
  const { guard, sent, post, call } = setUp({
    "GET /docs/:id": [],
    "DELETE /docs/:id": "delete Doc:Id($id)",
    "POST /docs/new": [],
  });
  const form = (path: string, fields: string) => post(path, new URLSearchParams(fields));
  await expect(form("/docs/a", "_method=delete")).rejects.toThrow("Missing: delete Doc:Id(a)");
  await guard.grant("ann", "delete Doc:Id(?)");
  for (const [path, fields] of [
    ["/docs/new", "_method=delete"],
    ["/docs/NEW", "_method=delete"],
    ["/docs/a", "_method=get"],
    ["/docs/a", "_method=delete&_method=put"],
    ["/docs/a?_method=put", "_method=delete"],
  ] as const)
    await expect(form(path, fields)).rejects.toThrow("may not set _method");
  await expect(call("/docs/a?_method=delete")).rejects.toThrow("may not set _method");
  await form("/docs/a", "_method=delete");
  expect(sent).toEqual(["POST /docs/a"]);
});

test("a route may match on the query, and a query that can be read as another route's is refused", async () => {
  const { guard, sent, call, post } = setUp({
    "* /wiki": [],
    "* /wiki?action=view": [],
    "* /wiki?action=delete": "delete Doc:Id($query.id)",
    "* /wiki?purge": "delete Doc:Id(?)",
  });
  await expect(call("/wiki?id=a&action=delete")).rejects.toThrow("Missing: delete Doc:Id(a)");
  await expect(call("/wiki?purge=1")).rejects.toThrow("Missing: delete Doc:Id(?)");
  for (const query of [
    "action=DELETE",
    "Action=delete",
    "action[]=delete",
    "action=view&action=delete",
    "action=view&purge",
  ])
    await expect(call(`/wiki?id=a&${query}`)).rejects.toThrow("another route");
  await expect(post("/wiki?action=view", { action: "delete" })).rejects.toThrow("another route");
  await guard.grant("ann", "delete Doc:Id(a)");
  const allowed = ["/wiki", "/wiki?action=view", "/wiki?id=a&action=delete"];
  for (const path of allowed) await call(path);
  expect(sent).toEqual(allowed.map((path) => `GET ${path}`));
});

test(":path* takes the rest of the path", async () => {
  const { sent, call } = setUp(
    { "GET /raw/:path*": "read Doc:Id($path)" },
    { grants: 'read Doc:Id("a/b c")' },
  );
  for (const path of ["/raw/a", "/raw/a/b c/d", "/raw"])
    await expect(call(path)).rejects.toThrow("Permission denied");
  await call("/raw/a/b c");
  expect(sent).toEqual(["GET /raw/a/b%20c"]);
});

test("a refusal can be a response, which a client does not retry", async () => {
  const { sent, call } = setUp({ "GET /docs/:id": "read Doc:Id($id)" }, {}, "respond");
  const response = await call("/docs/a");
  const message = expect.stringContaining("Missing: read Doc:Id(a)");
  expect([response.status, sent]).toEqual([403, []]);
  expect(await response.json()).toEqual({ message, error: { message, code: "not-granted" } });
});

test("an identical retry under an idempotency key is the same call, and nothing else is", async () => {
  const write = "write Doc:Id($body.id)";
  const { guard, sent, reply, post } = setUp({
    "POST /keyed": { needs: write, idempotencyKey: "Idempotency-Key" },
    "POST /plain": write,
  });
  const send = (path: string, body: object, headers = {}) =>
    post(path, { id: "a", ...body }, { headers: { "idempotency-key": "k", ...headers } });
  await guard.grant("ann", "write Doc:Id(a)", { uses: 2 });
  reply.mockImplementation(() => new Response("", { status: 500 }));
  await send("/plain", {});
  await send("/keyed", {});
  await expect(send("/plain", {})).rejects.toThrow("Missing");
  await expect(send("/keyed", { more: 1 })).rejects.toThrow("Missing");
  await expect(send("/keyed", {}, { "idempotency-key": "other" })).rejects.toThrow("Missing");
  await expect(send("/keyed", {}, { account: "other" })).rejects.toThrow("Missing");
  reply.mockImplementation(() => new Response());
  await send("/keyed", {}, { "x-retry-count": "1" });
  expect(sent).toEqual(["POST /plain", "POST /keyed", "POST /keyed"]);
  await guard.grant("ann", "read Doc:Id(a)");
  const { entries } = await guard.audit("ann");
  const outcomes = entries.filter(
    (entry) => /done|failed/.test(entry.kind) && JSON.stringify(entry).includes("keyed"),
  );
  expect(outcomes.map(({ kind }) => kind)).toEqual(["done"]);
});

test("a request stores no token or password, and its answer outlives a new CSRF token", async () => {
  const { guard, sent, post } = setUp(
    { "POST /docs": ({ body }) => Doc.write.Id(String(body.token)) },
    { mode: "ask" },
  );
  const save = (csrf: string, password: string) =>
    post(
      `/docs?api_key=hunter1`,
      new URLSearchParams({ token: "a", _csrf: csrf, "user[password]": password, title: "Plan" }),
    );
  await expect(save("hunter2", "hunter3")).rejects.toThrow("Missing: write Doc:Id(a)");
  const [request] = await guard.requests("ann");
  expect(JSON.stringify(request)).not.toContain("hunter");
  expect(request?.args).toMatchObject({ body: { title: "Plan" } });
  await guard.answer("ann", request?.id ?? "", "once");
  await expect(save("hunter2", "another")).rejects.toThrow("Missing");
  await save("fresh", "hunter3");
  expect(sent).toHaveLength(1);
});

test("the journal has the path of an unmapped request, and the reason for the model does not", async () => {
  const { guard, call } = setUp({});
  const error = await call("/reset/0123456789abcdef0123456789?key=x").catch(String);
  expect(error).not.toContain("reset");
  expect((await guard.audit("ann")).entries).toMatchObject([{ tool: `(unmapped) GET ${API}/reset/…` }]);
});

test("it gives what fetch gives", async () => {
  const locations: Record<string, string> = {
    "/hop": "/end",
    "/loop": "/loop",
    "/broken": "http://[",
    "/utf8": Buffer.from("/café").toString("latin1"),
  };
  await using server = createServer(({ url = "" }, response) => {
    const location = locations[url];
    response.writeHead(location ? 302 : 200, location ? { location } : {}).end(url);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const guarded = guardFetch(setUp({}).guard.thread("ann", "t"), { [`* ${origin}/*`]: [] });
  const integrity = (body: string) => `sha256-${createHash("sha256").update(body).digest("base64")}`;
  const dispatcher = {
    dispatch() {
      throw new Error("The proxy says no.");
    },
  };
  const cases: (() => Parameters<typeof fetch>)[] = [
    ...Object.keys(locations).map((path) => (): [string] => [origin + path]),
    () => [`${origin}/hop`, { redirect: "error" }],
    () => [`${origin}/hop`, { integrity: integrity("/end") }],
    () => [`${origin}/hop`, { integrity: integrity("/hop") }],
    () => [new Request(`${origin}/end`, { dispatcher } as RequestInit)],
    () => [new Request(`${origin}/hop`, { method: "POST", body: "{}" })],
  ];
  const outcome = (sent: Promise<Response>) =>
    sent.then(
      async (response) => [response.clone().url, response.clone().redirected, await response.text()],
      (error) => [error.name, error.message, error.cause?.message],
    );
  for (const make of cases)
    expect(await outcome(guarded(...make()))).toEqual(await outcome(fetch(...make())));
});
