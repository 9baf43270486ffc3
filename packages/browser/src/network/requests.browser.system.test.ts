import type { ServerResponse } from "node:http";
import { gzipSync } from "node:zlib";
import { memoryStore } from "@ac4a/core";
import { expect, test, vi } from "vitest";
import { eventually, unguardedAgent } from "../test/agent.ts";
import { DOC, type Files, redirect, serve, stage } from "../test/site.ts";

/** Each way in which a page can reach an origin, under a path of its own name. */
const WAYS: Record<string, string> = {
  fetch: "fetch(URL, { mode: 'no-cors' })",
  preflight: "fetch(URL, { method: 'DELETE' })",
  xhr: "const request = new XMLHttpRequest(); request.open('GET', URL); request.send()",
  beacon: "navigator.sendBeacon(URL, 'x')",
  blob: "fetch(URL, { method: 'POST', body: new Blob(['x']) })",
  keepalive: "fetch(URL, { keepalive: true, mode: 'no-cors' })",
  image: "new Image().src = URL",
  events: "new EventSource(URL)",
  frame: "add('iframe', { src: URL })",
  script: "add('script', { src: URL })",
  prefetch: "add('link', { rel: 'prefetch', href: URL })",
  audio: "new Audio(URL)",
  style: "add('link', { rel: 'stylesheet', href: URL })",
  popup: "open(URL)",
  redirect: "fetch('/hop', { mode: 'no-cors' })",
  worker: "new Worker('/worker.js?' + URL)",
  shared: "new SharedWorker('/worker.js?' + URL)",
  service: "navigator.serviceWorker.register('/worker.js?' + URL)",
};

function reaching(target: string): Files {
  const steps = Object.entries(WAYS).map(([way, code]) => `{ const URL = "${target}/docs/${way}"; ${code} }`);
  return {
    "/": `<body><script>
      const add = (tag, properties) => document.body.append(Object.assign(document.createElement(tag), properties));
      ${steps.join("\n")}</script>`,
    "/hop": redirect("/hop2"),
    "/hop2": redirect(`${target}/docs/redirect`, 307),
    "/worker.js": "fetch(location.search.slice(1), { mode: 'no-cors' })",
  };
}

const waysIn = (requests: string[]) => [...new Set(requests.map((line) => line.split("/").at(-1)))].sort();
const ALL_WAYS = Object.keys(WAYS).sort();

test("every way of making a request is checked, and goes through once it is granted", async () => {
  const other = await serve();
  const refused = new Set<string>();
  const { agent, origin, guard } = await stage({
    files: reaching(other.origin),
    routes: { [`* ${other.origin}/docs/:id`]: "read Docs:Doc($id)" },
    guard: { onDecision: ({ missing }) => void refused.add(/\((.*)\)/.exec(String(missing))?.[1] ?? "") },
  });
  await agent.open(origin);
  await eventually(() => expect([...refused].filter(Boolean).sort()).toEqual(ALL_WAYS));
  expect(other.requests).toEqual([]);

  await guard.grant("ann", "read Docs:Doc(?)");
  await agent.page.evaluate("navigator.serviceWorker.getRegistration().then((found) => found?.unregister())");
  await agent.page.goto("about:blank");
  await agent.open(origin);
  await eventually(() => expect(waysIn(other.requests)).toEqual(ALL_WAYS));
});

test("an origin with no mapping gets not even a connection, as it does with the guard off", async () => {
  const other = await serve();
  const files = reaching(other.origin);
  files["/"] += `<link rel="preconnect" href="${other.origin}">`;
  let refusals = 0;
  const { agent, origin } = await stage({
    files,
    guard: { onDecision: ({ allowed }) => void (allowed || refusals++) },
  });
  await agent.open(origin);
  await eventually(() => expect(refusals).toBeGreaterThanOrEqual(ALL_WAYS.length));
  expect(await agent.open(`${other.origin}/docs/direct`)).toContain("No route maps");
  expect(other.sockets.size).toBe(0);

  await (await unguardedAgent()).open(origin);
  await eventually(() => expect(waysIn(other.requests)).toEqual(ALL_WAYS));
});

test("a page cannot have the browser fetch a refused address ahead of time", async () => {
  const rules = { prefetch: [{ urls: ["/docs/fetched"] }], prerender: [{ urls: ["/docs/rendered"] }] };
  const { agent, origin, requests } = await stage({
    files: { "/": `<script type="speculationrules">${JSON.stringify(rules)}</script>Hello` },
    routes: { "GET /docs/:id": "read Docs:Doc($id)" },
  });
  await agent.open(origin);
  await agent.call("wait_for", { time: 2 });
  expect(await agent.open(`${origin}/docs/fetched`)).toContain("Missing: read Docs:Doc(fetched)");
  expect(requests).toEqual(["GET /"]);

  await (await unguardedAgent()).open(origin);
  await eventually(() => expect(requests).toContain("GET /docs/fetched"));
});

test("a download is checked like any other request", async () => {
  const { agent, origin, guard, requests } = await stage({
    files: { "/": '<a href="/docs/a" download>Save</a>' },
    routes: { "GET /docs/:id": "read Docs:Doc($id)" },
  });
  await agent.open(origin);
  await agent.click("Save");
  await eventually(async () =>
    expect((await guard.audit("ann")).entries).toContainEqual(
      expect.objectContaining({ missing: ["read Docs:Doc(a)"] }),
    ),
  );
  expect(requests).toEqual(["GET /"]);
  await guard.grant("ann", "read Docs:Doc(a)");
  await agent.click("Save");
  await eventually(() => expect(requests).toContain("GET /docs/a"));
});

test("a form is refused while it holds a file from disk, which cannot be checked", async () => {
  const form =
    '<form method="post" action="/upload" enctype="multipart/form-data"><input type="file" name="file"><button>Send</button></form>';
  const { agent, origin, requests } = await stage({ files: { "/": form }, routes: { "POST /upload": [] } });
  await agent.open(origin);
  await agent.page.setInputFiles("input", import.meta.filename);
  expect(await agent.click("Send")).toContain("cannot be checked");
  expect(requests).toEqual(["GET /"]);
  await agent.page.setInputFiles("input", []);
  await agent.click("Send");
  await eventually(() => expect(requests).toContain("POST /upload"));
});

test("each cuts a JSON list down before the page has it, and an item that is then shown draws no second use", async () => {
  const { agent, origin, guard } = await stage({
    files: {
      "/": `<ul></ul><script>fetch("/docs.json").then((response) => response.json()).then(({ docs }) => {
        document.querySelector("ul").innerHTML = docs.map(({ id, text }) => \`<li class=doc data-id=\${id}>\${text}\`).join("");
      })</script>`,
      "/docs.json": JSON.stringify({
        docs: [
          { id: "a", text: "Café" },
          { id: "b", text: "SECRET" },
        ],
      }),
    },
    routes: { "GET /docs.json": { needs: [], each: "read Docs:Doc($id)", list: "docs" } },
    page: { elements: [{ ...DOC, region: "ul" }] },
  });
  await guard.grant("ann", "read Docs:Doc(a)", { uses: 1 });
  const told = await agent.open(origin);
  expect(told).toContain("Café");
  expect(told).toContain("1 item was withheld");
  expect(await agent.page.content()).not.toContain("SECRET");

  await guard.grant("ann", "read Docs:Doc(b)");
  await agent.open(origin);
  expect(await agent.sees("SECRET")).not.toContain("Café");
});

test("while the store is down, nothing is sent and nothing is shown", async () => {
  const store = memoryStore();
  const { agent, origin, requests } = await stage({
    files: { "/": "<p class=doc data-id=a>Alpha" },
    page: { elements: [DOC] },
    guard: { store, grants: "read Docs:Doc(a)" },
  });
  expect(await agent.open(origin)).toContain("Alpha");
  const commit = vi.spyOn(store, "commit").mockRejectedValue(new Error("The disk is full."));
  const told = await agent.open(`${origin}/next`);
  expect(told).toContain("Permissions are unavailable");
  expect(told).not.toContain("Alpha");
  expect(requests).toEqual(["GET /"]);
  commit.mockRestore();
  await agent.sees("Alpha");
});

test("a script or an image that the browser has cached is decided again", async () => {
  const kept =
    (status: number, headers: object, body = "") =>
    (response: ServerResponse) =>
      void response
        .writeHead(status, { "cache-control": "max-age=3600", "content-encoding": "gzip", ...headers })
        .end(gzipSync(body));
  const script = (text: string) =>
    kept(200, { "content-type": "text/javascript" }, `document.write("${text}")`);
  const { agent, origin, guard } = await stage({
    files: {
      "/": `<p><script src="/docs/script"></script><script src="/docs/moved"></script>
        <img src="/docs/image" onload="this.after('Gamma')"></p><a href="/?again">Again</a>`,
      "/docs/script": script("Alpha"),
      "/docs/moved": kept(301, { location: "/free" }),
      "/free": script("Beta"),
      "/docs/image": kept(
        200,
        { "content-type": "image/svg+xml" },
        '<svg xmlns="http://www.w3.org/2000/svg"/>',
      ),
    },
    routes: { "GET /docs/:id": "read Docs:Doc($id)" },
  });
  const grant = await guard.grant("ann", "read Docs:Doc(?)");
  await agent.open(origin);
  expect(await agent.sees("Gamma")).toContain("Alpha Beta");
  await guard.revoke("ann", grant.id);
  await agent.click("Again");
  await eventually(async () => {
    await agent.call("snapshot");
    for (const name of ["script", "moved", "image"])
      expect(agent.heard.join()).toContain(`Missing: read Docs:Doc(${name})`);
  });
  expect(agent.heard.at(-1)).not.toMatch(/Alpha|Beta|Gamma/);
});
