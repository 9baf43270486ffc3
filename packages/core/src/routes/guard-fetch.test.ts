import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import * as fc from "fast-check";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import {
  ConfigError,
  createGuard,
  DeniedError,
  defineApp,
  guardFetch,
  LIMITS,
  memoryStore,
  type Routes,
  text,
} from "../index.ts";
import { readBody, readPairs } from "./request-data.ts";

const Game = defineApp("Game", { actions: ["read", "write", "export"], resources: { Id: text() } });

const received: string[] = [];
const servers = await Promise.all(
  [0, 1].map(async () => {
    const server = createServer(async (request, response) => {
      const url = new URL(request.url ?? "", "http://loopback.test");
      const parts = [request.method, url.pathname, await readText(request), request.headers.authorization];
      received.push(parts.filter(Boolean).join(" "));
      const location = url.searchParams.get("to");
      if (location !== null)
        response.writeHead(Number(url.searchParams.get("status") ?? 302), { location }).end();
      else response.end(JSON.stringify({ total: 2, data: { games: [{ id: "1" }, { id: "2" }] } }));
    });
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    return server;
  }),
);
const [api, other] = servers.map((server) => `http://127.0.0.1:${(server.address() as AddressInfo).port}`);

beforeEach(() => void received.splice(0));
afterAll(() => Promise.all(servers.map((server) => server[Symbol.asyncDispose]())));

const routes: Routes = {
  [`GET ${api}/games/:id`]: "read Game:Id($id)",
  [`GET ${api}/games/export`]: "export Game:Id(?)",
  [`delete ${api}/games/:id`]: "write Game:Id($id)",
  [`GET ${api}/search`]: "read Game:Id($query.id)",
  [`POST ${api}/moves`]: ["write Game:Id($body.game)", "write Game:Id($body.also?)"],
  [`GET ${api}/games`]: { needs: [], each: "read Game:Id($id)", list: "data.games" },
  [`GET ${api}/broken`]: { needs: [], each: "read Game:Id($id)" },
  [`GET|POST ${api}/go`]: [],
  [`* ${other}/*`]: [],
};

function setUp(grants: string[], policy?: string) {
  const guard = createGuard({ apps: [Game], store: memoryStore(), tools: {}, mode: "skip", grants, policy });
  return { guard, fetch: guardFetch(guard.thread("ann", "t"), routes) };
}

test("a request is sent only once its needs are granted", async () => {
  const { guard, fetch } = setUp(["read Game:Id(?)"]);
  await expect(fetch(`${api}/games/7`, { method: "DELETE" })).rejects.toThrow("Missing: write Game:Id(7)");
  expect(received).toEqual([]);
  await guard.grant("ann", "write Game:Id(7)");
  await fetch(new Request(`${api}/games/7/`, { method: "DELETE" }));
  expect(received).toEqual(["DELETE /games/7/"]);
});

test.each([
  ["an unmapped path", "/admin", {}],
  ["an unmapped method", "/games/1", { method: "PUT" }],
  ["a more specific route", "/games/export", {}],
  ["that route, encoded", "/games/%65xport", {}],
  ["that route in capitals", "/games/EXPORT", {}],
  ["that route with a path parameter", "/games/export;x", {}],
  ["an encoded step up", "/games/..%2Fadmin", {}],
  ["a broken encoding", "/games/%zz", {}],
  ["a method override", "/games/1", { headers: { "X-HTTP-Method-Override": "DELETE" } }],
  ["a method in the query", "/games/1?_method=DELETE", {}],
])("%s is refused and recorded", async (_, path, init) => {
  const { guard, fetch } = setUp(["read Game:Id(?)"]);
  await expect(fetch(api + path, init)).rejects.toThrow(DeniedError);
  expect(received).toEqual([]);
  expect((await guard.audit("ann", { verdict: "refused" })).entries).toHaveLength(1);
  await fetch(`${api}/games/1`);
  expect(received).toEqual(["GET /games/1"]);
});

test.each(["id=1&id=2", "id=1&id[]=2", "", "id="])("the query %j needs more than game 1", async (query) => {
  const { fetch } = setUp(["read Game:Id(1)"]);
  await expect(fetch(`${api}/search?${query}`)).rejects.toThrow(DeniedError);
  await fetch(`${api}/search?id=1`);
  expect(received).toEqual(["GET /search"]);
});

test("a body is read as JSON or as a form, and one that servers could read differently is refused", async () => {
  const { fetch } = setUp(["write Game:Id(1)", "write Game:Id(9007199254740992)"]);
  const post = (body: RequestInit["body"], headers = {}) =>
    fetch(`${api}/moves`, { method: "POST", body, headers });
  const form = new FormData();
  form.set("game", "2");
  for (const body of ['{"game":2}', '{"game":2,"game":1}', '{"game":9007199254740993}', "game=1", form]) {
    await expect(post(body)).rejects.toThrow(DeniedError);
  }
  await expect(post('{"game":9.007199254740993e15}')).rejects.toThrow(DeniedError);
  const disguised = post('{"game":2,"x":"&game=1&"}', {
    "content-type": "application/x-www-form-urlencoded",
  });
  await expect(disguised).rejects.toThrow(DeniedError);
  await expect(post('{"game":1,"GAME":2}')).rejects.toThrow('take "GAME" for "game"');
  await expect(post('{"game":1,"Also":2}')).rejects.toThrow('take "Also" for "also"');
  const merged = fetch(`${api}/moves?game=2`, { method: "POST", body: '{"game":1}' });
  await expect(merged).rejects.toThrow("may not set game in its query");
  await fetch(`${api}/moves?game=1`, { method: "POST", body: '{"game":1}' });
  await post(new URLSearchParams({ game: "1" }));
  expect(received).toEqual(['POST /moves {"game":1}', "POST /moves game=1"]);
});

test("a method in a form is refused, also where the form's other fields cannot be read", async () => {
  const { fetch } = setUp([]);
  const form = "application/x-www-form-urlencoded";
  const post = (body: string, type: string) =>
    fetch(`${api}/go`, { method: "POST", body, headers: { "content-type": type } });
  for (const type of [form, `${form}; charset=latin1`]) {
    await expect(post("a=1&%5Fmethod=DELETE", type)).rejects.toThrow("may not set _method");
    await post("a=1", type);
  }
  expect(received).toEqual(["POST /go a=1", "POST /go a=1"]);
});

test.each([
  ["a[b]=1&a[c][d]=2", { a: { b: "1", c: { d: "2" } } }],
  ["a[0][b]=1&a[0][c]=2&a[1][b]=3", { a: [{ b: "1", c: "2" }, { b: "3" }] }],
  ["a[][b]=1&a[][b]=2", { a: { b: ["1", "2"] } }],
  ["a=1&a[]=2&a[b]=3", { a: ["1", "2", { b: "3" }] }],
  ["a[=1&[b]=2", { "a[": "1", "[b]": "2" }],
])("the form %s is read as %j", (form, data) => {
  expect(readPairs(new URLSearchParams(form))).toEqual(data);
});

test("two uploads of one size have different arguments", async () => {
  async function upload(content: string) {
    const form = new FormData();
    form.set("file", new Blob([content]), "a.txt");
    const encoded = new Response(form);
    return readBody(await encoded.bytes(), encoded.headers);
  }
  expect(await upload("a")).toMatchObject({ file: { name: "a.txt", size: 1 } });
  expect(await upload("a")).toEqual(await upload("a"));
  expect(await upload("a")).not.toEqual(await upload("b"));
});

test("a body over the limit is refused, and a stream is not read beyond it", async () => {
  const { fetch } = setUp([]);
  const post = (body: RequestInit["body"]) => fetch(`${api}/go`, { method: "POST", body, duplex: "half" });
  const cancel = vi.fn();
  const endless = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(2 ** 20)), cancel });
  for (const body of [
    new Uint8Array(LIMITS.requestBody + 1),
    "é".repeat(LIMITS.requestBody / 2 + 1),
    endless,
  ]) {
    await expect(post(body)).rejects.toThrow(`may have at most ${LIMITS.requestBody} bytes`);
  }
  expect(cancel).toHaveBeenCalled();
  await post(new Blob(["a", "b"]).stream());
  expect(received).toEqual(["POST /go ab"]);
});

test("a request whose body has stalled can be aborted", async () => {
  const { fetch } = setUp([]);
  const controller = new AbortController();
  const { signal } = controller;
  const sent = fetch(`${api}/go`, { method: "POST", body: new ReadableStream(), duplex: "half", signal });
  controller.abort(new Error("Enough."));
  await expect(sent).rejects.toThrow("Enough.");
  expect(received).toEqual([]);
});

test("a signal and the settings of a Request are passed on", async () => {
  const send = vi.fn<typeof fetch>(async () => new Response());
  const guarded = guardFetch(setUp([]).guard.thread("ann", "t"), routes, { fetch: send });
  await guarded(new Request(`${api}/go`, { credentials: "omit" }));
  expect(send.mock.calls[0]?.[1]).toMatchObject({ credentials: "omit" });
  const controller = new AbortController();
  await guarded(`${api}/go`, { signal: controller.signal });
  controller.abort();
  expect(send.mock.calls[1]?.[1]?.signal?.aborted).toBe(true);
});

test("a long id in a list is checked and passed on with all its digits", async () => {
  const list = (...ids: string[]) => `{"data":{"games":[${ids.map((id) => `{"id":${id}}`)}]}}`;
  const { guard } = setUp(["read Game:Id(9007199254740993)"]);
  const send = async () => new Response(list("9007199254740992", "9007199254740993", "1"));
  const response = await guardFetch(guard.thread("ann", "t"), routes, { fetch: send })(`${api}/games`);
  expect(await response.text()).toBe(list("9007199254740993"));
});

test("any JSON without repeated keys reads as itself", async () => {
  const data = fc.jsonValue().filter((value) => !/[-\d.]{16}/.test(JSON.stringify(value)));
  await fc.assert(
    fc.asyncProperty(data, async (value) => {
      const json = JSON.stringify(value);
      expect(JSON.stringify(await readBody(new TextEncoder().encode(json), new Headers()))).toBe(json);
    }),
  );
});

test("a wide route lets through no HEAD of a guarded path, and no method under another spelling", async () => {
  const guard = createGuard({ apps: [Game], store: memoryStore(), tools: {} });
  const wide = { [`GET ${api}/games/:id`]: "read Game:Id($id)", [`HEAD|POST ${api}/*`]: [] };
  const fetch = guardFetch(guard.thread("ann", "chat"), wide);
  const post = (body: string) => fetch(`${api}/games/3`, { method: "POST", body: new URLSearchParams(body) });
  await expect(fetch(`${api}/games/3`, { method: "HEAD" })).rejects.toThrow("another route");
  await expect(post("_METHOD=DELETE")).rejects.toThrow("may not set _METHOD");
  await fetch(`${api}/logo`, { method: "HEAD" });
  await post("a=1");
  expect(received).toEqual(["HEAD /logo", "POST /games/3 a=1"]);
});

test("every redirect hop is checked", async () => {
  const { guard, fetch } = setUp([]);
  await expect(fetch(`${api}/go?to=/games/3`)).rejects.toThrow("Missing: read Game:Id(3)");
  await expect(fetch(`${api}/go?to=data:text/plain,x`)).rejects.toThrow(DeniedError);
  expect(received.splice(0)).toEqual(["GET /go", "GET /go"]);
  await guard.grant("ann", "read Game:Id(3)");
  expect(await fetch(`${api}/go?to=/games/3`)).toMatchObject({ redirected: true, url: `${api}/games/3` });
  expect(received).toEqual(["GET /go", "GET /games/3"]);
});

test("redirects change the method, body and credentials as fetch does", async () => {
  const { fetch } = setUp([]);
  const init = { method: "POST", body: "{}", headers: { authorization: "key" } };
  await fetch(`${api}/go?status=307&to=${other}/a`, init);
  await fetch(`${api}/go?status=303&to=/go`, init);
  expect(received).toEqual(["POST /go {} key", "POST /a {}", "POST /go {} key", "GET /go key"]);
  expect((await fetch(`${api}/go?to=/games/3`, { redirect: "manual" })).status).toBe(302);
  await expect(fetch(`${api}/go?to=/go`, { redirect: "error" })).rejects.toThrow(TypeError);
  await expect(fetch(`${api}/go?to=`)).rejects.toThrow("fetch failed");
});

test("a list is cut down to the admitted items, which then count for rules", async () => {
  const { fetch } = setUp(
    ["read Game:Id(2)", "write Game:Id(?)"],
    "rule r: forbid write Game:Id(?) when seen read Game:Id(2)",
  );
  await fetch(`${api}/games/1`, { method: "DELETE" });
  await expect(fetch(`${api}/broken`)).rejects.toThrow("withheld");
  const response = await fetch(`${api}/games`);
  expect(await response.json()).toEqual({ total: 2, data: { games: [{ id: "2" }] } });
  expect(response.headers.get("ac4a-withheld")).toBe("1");
  await expect(fetch(`${api}/games/1`, { method: "DELETE" })).rejects.toThrow("Rule r");
  expect(received.filter((line) => line.startsWith("DELETE"))).toHaveLength(1);
});

test("the journal has the route, and nothing of the query", async () => {
  const { guard, fetch } = setUp(["read Game:Id(1)"]);
  await fetch(`${api}/search?id=1&key=hunter2`);
  await fetch(`${api}/other?key=hunter2`).catch(() => {});
  const journal = JSON.stringify(await guard.audit("ann"));
  expect(journal).toContain(`GET ${api}/search`);
  expect(journal).not.toContain("hunter2");
});

test.each([
  [{ "/games": [] }, "Expected a method and a URL"],
  [{ "GET https://a.test/*/b": [] }, "last segment"],
  [{ "GET https://a.test/{id}": [] }, "such as :id"],
  [{ "GET https://a.test/:id.json": [] }, "whole segment"],
  [{ "GET https://a.test/:query": [] }, "is taken"],
  [{ "GET https://a.test/:id": "read Game:Id($game)" }, "Choose from: id, method, url, query, body"],
  [{ "GET https://a.test/": "eat Game:Id(1)" }, 'routes["GET https://a.test/"]'],
])("the mistake in %j fails at once", (mistaken, message) => {
  const make = () => guardFetch(setUp([]).guard.thread("ann", "t"), mistaken);
  expect(make).toThrow(ConfigError);
  expect(make).toThrow(message);
});
