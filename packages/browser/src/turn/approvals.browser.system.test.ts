import { setTimeout as sleep } from "node:timers/promises";
import type { Answer, Guard } from "@ac4a/core";
import { expect, test } from "vitest";
import { eventually } from "../test/agent.ts";
import { redirect, stage } from "../test/site.ts";

const ANY = "write Docs:Doc(?)";
const CLOSING = {
  routes: { "POST /close/:id": ANY },
  page: { elements: [{ selector: ".close", use: ANY }] },
};
const writes = (requests: string[]) => requests.filter((line) => line.startsWith("POST"));

async function approveOnce(guard: Guard) {
  const [request] = await guard.requests("ann");
  await guard.answer("ann", request?.id ?? "", "once");
  return request;
}

test("an approval is bound to the page, the row and the form's values, and stores no secret", async () => {
  let token = 0;
  const row = (id: string) =>
    `<li>Issue ${id} <button class=close onclick="fetch('/close/${id}', { method: 'POST' })">Close</button>`;
  const form = (id: string) => `<form method=post action=/close/${id}><input name=note aria-label=Note>
    <input type=hidden name=_csrf value=hunter${token++}><button class=close>Close</button></form>`;
  const { agent, origin, guard, requests } = await stage({
    ...CLOSING,
    files: {
      "/4": (response) => void response.setHeader("content-type", "text/html").end(form("4")),
      "/5": form("5"),
      "/list": `<ul>${row("6")}${row("7")}</ul>`,
    },
    guard: { mode: "ask" },
  });
  async function close(path: string, note: string) {
    await agent.open(origin + path);
    return agent.type("Note", note, true);
  }
  await close("/4", "done");
  const { args, summary } = (await approveOnce(guard)) ?? {};
  expect(args).toMatchObject({ url: `${origin}/4`, control: "Close", fields: { note: "done" } });
  expect(summary).toContain(`Use "Close" on ${origin}/4 with target "/close/4", note "done"`);
  expect(JSON.stringify([args, summary])).not.toContain("hunter");
  expect(await close("/5", "done")).toContain("waiting for an operator");
  expect(await close("/4", "other")).toContain("waiting for an operator");
  await close("/4", "done");
  expect(writes(requests)).toEqual(["POST /close/4"]);

  const [six, seven] = (await agent.open(`${origin}/list`)).matchAll(/button "Close.*ref=(\w+)/g);
  await agent.call("click", { target: six?.[1] });
  const asked = (await guard.requests("ann")).find(({ args }) => JSON.stringify(args).includes("Issue 6"));
  await guard.answer("ann", asked?.id ?? "", "once");
  for (const button of [seven, six]) await agent.call("click", { target: button?.[1] });
  expect(writes(requests)).toEqual(["POST /close/4", "POST /close/6"]);
});

test.each([
  ["a control", CLOSING.page],
  ["a request", {}],
])("%s whose answer comes after the agent has moved on does not happen by itself", async (_, page) => {
  const late = Promise.withResolvers<Answer>();
  const { agent, origin, guard, requests } = await stage({
    routes: CLOSING.routes,
    page,
    files: { "/": `<button class=close onclick="fetch('/close/4', { method: 'POST' })">Close</button>` },
    guard: { mode: "ask", onAsk: () => late.promise },
    browser: { answerTimeout: 3_000 },
  });
  await agent.open(origin);
  expect(await agent.click("Close")).toContain("Nobody has answered in time");
  late.resolve("once");
  await eventually(async () => expect(await guard.requests("ann")).toEqual([]));
  await agent.call("press_key", { key: "Escape" });
  expect(writes(requests)).toEqual([]);
  await agent.click("Close");
  expect(writes(requests)).toEqual(["POST /close/4"]);
});

const FORM = { "/": "<form method=post action=/close/4><button>Close</button></form>", "/close/4": "Closed" };

test("an action waits for an answer that takes longer than Playwright would", async () => {
  const onAsk = () => sleep(11_000, "once" as const);
  const { agent, origin } = await stage({
    routes: CLOSING.routes,
    files: FORM,
    guard: { mode: "ask", onAsk },
  });
  await agent.open(origin);
  expect(await agent.click("Close")).toMatch(/^### Page.*Closed/s);
});

test("a yes after the call was cancelled sends nothing by itself", async () => {
  const [late, cancel] = [Promise.withResolvers<Answer>(), new AbortController()];
  function onAsk() {
    cancel.abort();
    return late.promise;
  }
  const { agent, origin, guard, requests } = await stage({
    routes: CLOSING.routes,
    files: FORM,
    guard: { mode: "ask", onAsk },
  });
  await agent.open(origin);
  const click = { name: "browser_click", arguments: { target: await agent.ref("Close") } };
  await expect(agent.client.callTool(click, undefined, { signal: cancel.signal })).rejects.toThrow();
  await agent.call("snapshot");
  late.resolve("once");
  await eventually(async () => expect(await guard.requests("ann")).toEqual([]));
  await agent.call("press_key", { key: "Escape" });
  expect(writes(requests)).toEqual([]);
  await agent.click("Close");
  await eventually(() => expect(writes(requests)).toEqual(["POST /close/4"]));
});

const CONFIRMING = `<script>let what; const send = () => fetch("/close/" + what, { method: "POST" })</script>
  <p><button class=close onclick="what = 'native'; confirm('Sure?') && send()">Native</button>
  <p><button class=close onclick="what = 'armed'; this.textContent === 'Really' ? send() : (this.textContent = 'Really')">Arm</button>
  <p><button class=close onclick="what = 'modal'; box.show()">Modal</button>
  <p><button onclick="what = 'other'; send()">Other</button>
  <dialog id=box><button class=close onclick="send(); box.close()">Mapped</button>
    <button onclick="send(); box.close()">Plain</button><button onclick="box.close()">Cancel</button></dialog>`;

test("one use gets through a confirmation, and pays for nothing once that has gone", async () => {
  const { agent, origin, guard, requests } = await stage({ ...CLOSING, files: { "/": CONFIRMING } });
  await agent.open(origin);
  async function withOneUse(...buttons: string[]) {
    await guard.grant("ann", ANY, { uses: 1 });
    for (const [at, name] of buttons.entries()) await agent.click(`"${name}`, { acceptDialog: at > 0 });
    return writes(requests.splice(0));
  }
  expect(await withOneUse("Native", "Native", "Native")).toEqual(["POST /close/native"]);
  expect(await withOneUse("Arm", "Really", "Really")).toEqual(["POST /close/armed"]);
  expect(await withOneUse("Modal", "Mapped", "Other")).toEqual(["POST /close/modal"]);
  expect(await withOneUse("Modal", "Plain", "Other")).toEqual(["POST /close/modal"]);
  expect(await withOneUse("Modal", "Cancel", "Other")).toEqual([]);
  expect(await withOneUse("Native", "Other")).toEqual([]);
  expect(await withOneUse("Modal", "Native", "Plain")).toEqual([]);

  const grant = await guard.grant("ann", ANY);
  await agent.click('"Modal');
  await guard.revoke("ann", grant.id);
  expect(await agent.click('"Plain')).toContain("Missing");
  expect(writes(requests)).toEqual([]);
});

test("a refusal is not crowded out, and is not taken for that of the write before it", async () => {
  let length = 0;
  const { agent, origin, requests } = await stage({
    files: {
      "/": "<form method=post action=/comment><button>Comment</button></form>",
      "/comment": redirect("/docs/a"),
      "/list": (response) => void response.end(JSON.stringify(Array(++length).fill({ id: "a" }))),
    },
    routes: {
      "POST /comment": [],
      "GET /docs/:id": "read Docs:Doc($id)",
      "GET /list": { needs: [], each: "read Docs:Doc($id)" },
    },
  });
  await agent.open(origin);
  const target = await agent.ref("Comment");
  await agent.page.evaluate("(async () => { for (let n = 0; n < 25; n++) await fetch('/list') })()");
  const told = await agent.call("click", { target });
  expect(writes(requests)).toEqual(["POST /comment"]);
  expect(told).toMatch(/POST \S+\/comment was sent and has succeeded.*Missing: read Docs:Doc\(a\)/s);
  expect(told.match(/withheld/g)).toHaveLength(1);
});
