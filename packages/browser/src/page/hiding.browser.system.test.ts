import { expect, test } from "vitest";
import { type Agent, refIn, unguardedAgent } from "../test/agent.ts";
import { DOC, id, stage } from "../test/site.ts";

const doc = (content: string, tag = "div", more = "") =>
  `<${tag} class="doc" data-id="b" ${more}>${content}</${tag}>`;
const shadow = (content: string, mode: string) =>
  `<div></div><script>{
    const root = document.currentScript.previousSibling.attachShadow({ mode: "${mode}" });
    root.adoptedStyleSheets = [];
    root.innerHTML = '${content}';
  }</script>`;

/** Places where a page can hold a secret, or repeat it. */
const PLACES: Record<string, (secret: string) => string> = {
  text: (secret) => doc(secret),
  child: (secret) => doc(`<b style="visibility: visible">${secret}</b>`),
  cell: (secret) => `<table><tbody>${doc(`<td>${secret}`, "tr")}</table>`,
  label: (secret) => doc("x", "button", `aria-label="${secret}"`),
  link: (secret) => doc("x", "a", `href="/${secret}"`),
  field: (secret) => `<p><input class="doc" data-id="b" value="${secret}"></p>`,
  option: (secret) => `<p><select>${doc(secret, "option")}<option>Other</select></p>`,
  generated: (secret) =>
    `<style>[data-text]::before, [data-text]::after { content: attr(data-text); visibility: visible }</style>
     ${doc(`<i data-text="${secret}"></i>`, "div", `data-text="${secret}"`).repeat(2)}`,
  labelledby: (secret) => `${doc(`<span id="far">${secret}</span>`)}<button aria-labelledby="far">x</button>`,
  unseenLabel: (secret) =>
    `<div hidden id="unseen">${doc(secret)}</div><button aria-labelledby="unseen">x</button>`,
  labelFor: (secret) => `${doc(secret, "label", 'for="box"')}<input id="box">`,
  legend: (secret) => `<fieldset>${doc(secret, "legend")}x</fieldset>`,
  owned: (secret) =>
    `${doc(`<span id="owned">${secret}</span>`)}<div role="button" aria-owns="owned">x</div>`,
  important: (secret) => doc(secret, "div", 'style="display: block !important"').repeat(2),
  utility: (secret) =>
    `<style>#a#a#a { visibility: visible !important }</style>${doc(secret, "div", 'id="a"')}`,
  forged: (secret) => doc(secret, "div", "ac4a-shown"),
  svg: (secret) => `<p><svg height="20">${doc(secret, "text", 'y="15"')}</svg></p>`,
  shadow: (secret) => shadow(doc(secret), "open"),
  declared: (secret) => `<div><template shadowrootmode="open">${doc(secret)}</template></div>`,
  host: (secret) =>
    doc(`<template shadowrootmode="open"><b style="visibility: visible">${secret}</b></template>`),
  slot: (secret) => `<div><template shadowrootmode="open">${doc("", "slot")}</template>${secret}</div>`,
  srcdoc: (secret) => `<iframe height="50" srcdoc='${doc(secret)}'></iframe>`,
  sandboxed: (secret) => `<iframe height="50" sandbox="allow-scripts" srcdoc='${doc(secret)}'></iframe>`,
  scriptless: (secret) => `<iframe height="50" sandbox srcdoc='${doc(secret)}'></iframe>`,
  written: (secret) =>
    `<iframe height="50"></iframe><script>{
      const { contentDocument } = document.currentScript.previousSibling;
      contentDocument.write('${doc(secret)}');
      contentDocument.close();
    }</script>`,
  data: (secret) => `<iframe height="50" src="data:text/html,<select><option>${secret}</select>"></iframe>`,
  inner: (secret) => doc(`<iframe height="50" srcdoc="${secret}"></iframe>`),
  stray: (secret) => `<ul>loose${secret}<li class="renamed">${secret}</ul>`,
};

const everywhere = (secret: string) =>
  Object.entries(PLACES)
    .map(([name, place]) => `<section>${place(`${secret}_${name}_`)}</section>`)
    .join("") + shadow(doc(secret), "closed");

const placesIn = (text: string) => Object.keys(PLACES).filter((name) => text.includes(`SECRET_${name}_`));

const PAGE = {
  elements: [
    { ...DOC, optional: true },
    { ...DOC, region: "ul", optional: true },
  ],
};

async function pictureOf(agent: Agent, url: string): Promise<string> {
  await agent.open(url);
  return agent.screenshot();
}

test("a secret is in no snapshot or screenshot, wherever the page puts it", async () => {
  const files = { "/": everywhere("SECRET"), "/other": everywhere("A_LONGER_SECRET") };
  const { agent, origin, guard } = await stage({ files, page: PAGE });
  expect(await pictureOf(agent, `${origin}/other`)).toBe(await pictureOf(agent, origin));
  const snapshot = await agent.call("snapshot");
  expect(snapshot).toContain("[Hidden: needs read Docs:Doc(b)]");
  expect(snapshot).toContain("[Hidden: the site mapping does not cover this]");
  expect(placesIn(agent.heard.join())).toEqual([]);

  await guard.grant("ann", "read Docs:Doc(b)");
  const shown = Object.keys(PLACES).filter((name) => !["stray", "data"].includes(name));
  expect(placesIn(await agent.call("snapshot"))).toEqual(shown);

  const unguarded = await unguardedAgent();
  expect(await pictureOf(unguarded, `${origin}/other`)).not.toBe(await pictureOf(unguarded, origin));
  expect(placesIn(await unguarded.call("snapshot"))).toEqual(Object.keys(PLACES));
});

test("the marker is drawn in a screenshot", async () => {
  const files = { "/": doc("x"), "/other": doc("x").replace('"b"', '"c"') };
  const { agent, origin } = await stage({ files, page: PAGE });
  expect(await pictureOf(agent, `${origin}/other`)).not.toBe(await pictureOf(agent, origin));
});

test("no frame draws a row that arrives late or is written over", async () => {
  const script = `const list = document.querySelector("ul");
    window.run = async () => {
      let leaks = 0;
      for (let frame = 0; frame < 60; frame++) {
        await new Promise((done) => setTimeout(done));
        list.insertAdjacentHTML("beforeend", '${doc("SECRET", "li")}');
        list.firstChild.dataset.id = frame % 2 ? "a" : "b";
        list.firstChild.textContent = frame % 2 ? "Alpha" : "SECRET";
        // On a slow machine the guard waits for the frame too, and must be ahead of this look.
        await Promise.resolve();
        await new Promise(requestAnimationFrame);
        if (document.body.innerText.includes("SECRET")) leaks++;
      }
      return leaks;
    }`;
  const files = { "/": `<ul><li class=doc data-id=a>Alpha</ul><script>${script}</script>` };
  const { agent, origin } = await stage({ files, page: PAGE, guard: { grants: "read Docs:Doc(a)" } });
  await agent.page.goto(origin);
  expect(await agent.page.evaluate("run()")).toBe(0);
  await agent.sees("Alpha");
  expect(await agent.page.evaluate("run()")).toBe(0);
  expect(await agent.page.evaluate("document.body.innerText")).toContain("Alpha");

  const unguarded = await unguardedAgent();
  await unguarded.open(origin);
  expect(await unguarded.page.evaluate("run()")).toBe(60);
});

test("hidden text cannot be copied, and reaches no dialog, address or error", async () => {
  const html = `${doc("<i>SECRET</i>", "p", "id=b")}<p>Public</p><div contenteditable role=textbox aria-label=Notes></div>
    <button onclick="history.replaceState(0, '', '?' + b.textContent); console.error(b.textContent); alert(b.textContent)">Go</button>`;
  const { agent, origin } = await stage({ files: { "/": html }, page: PAGE });
  async function probe(each: Agent) {
    await each.open(origin);
    for (const key of ["Control+a", "Control+c"]) await each.call("press_key", { key });
    await each.click("Notes");
    await each.call("press_key", { key: "Control+v" });
    const pasted = await each.page.getByRole("textbox").first().textContent();
    expect(pasted).toContain("Public");
    const told = [pasted, await each.call("click", { target: "p" }), await each.click('"Go"')];
    return told.map((text) => text?.includes("SECRET"));
  }
  expect(await probe(agent)).toEqual([false, false, false]);
  expect(agent.heard.join()).not.toContain("SECRET");
  expect(await probe(await unguardedAgent())).toEqual([true, true, true]);
});

test("grants, revocations, expiry and uses apply to the next observation", async () => {
  let now = 0;
  const { agent, origin, guard } = await stage({
    files: { "/": doc("Beta") },
    page: PAGE,
    guard: { clock: () => now },
  });
  const shows = async () => (await agent.call("snapshot")).includes("Beta");
  await agent.open(origin);
  expect(await shows()).toBe(false);
  const grant = await guard.grant("ann", "read Docs:Doc(b)");
  expect(await shows()).toBe(true);
  await guard.revoke("ann", grant.id);
  expect(await shows()).toBe(false);
  await guard.grant("ann", "read Docs:Doc(b)", { expiresIn: "1h" });
  expect(await shows()).toBe(true);
  now += 3_600_001;
  expect(await shows()).toBe(false);
  await guard.grant("ann", "read Docs:Doc(b)", { uses: 2 });
  expect([await shows(), await shows(), await shows()]).toEqual([true, true, false]);
});

test("only what is shown enters the history", async () => {
  const row = (name: string, content = "") => `<div class=doc data-id=${name}>${name}${content}</div>`;
  const html = `${row("a", row("inside"))}${row("b", `${row("under")}<iframe srcdoc="${row("framed")}"></iframe>`)}
    <div style="display: none">${row("folded")}</div>`;
  const { agent, origin, guard } = await stage({
    files: { "/": html },
    page: PAGE,
    guard: { grants: "read Docs:Doc(a|inside|under|framed|folded)" },
  });
  await agent.open(origin);
  const { entries } = await guard.audit("ann");
  const read = entries.flatMap((entry) => (entry.kind === "items" ? entry.needs : []));
  expect([...new Set(read)].sort()).toEqual(["read Docs:Doc(a)", "read Docs:Doc(inside)"]);
});

test("the agent asks for what a marker names, and sees it once a person says yes", async () => {
  const { agent, origin, guard } = await stage({
    files: { "/": doc("Beta") },
    page: PAGE,
    guard: { mode: "ask" },
  });
  const ask = (permission: string) => agent.call("ask_permission", { permission });
  await agent.open(origin);
  expect(await ask("read Docs:Doc(?)")).toContain("No marker");
  expect(await ask("READ docs:doc( b )")).toContain("waiting for an operator");
  const [request] = await guard.requests("ann");
  expect(request?.missing).toEqual(["read Docs:Doc(b)"]);
  await guard.answer("ann", request?.id ?? "", "once");
  expect(await ask("read Docs:Doc(b)")).toContain("Beta");
  expect(await agent.call("snapshot")).not.toContain("Beta");
});

test("a rule hides what is granted, and its marker says so", async () => {
  const { agent, origin } = await stage({
    files: { "/": "<p class=doc data-id=a>Alpha", "/next": doc("Beta") },
    page: PAGE,
    guard: {
      grants: "read Docs:Doc(?)",
      policy: "rule wall: forbid read Docs:Doc(b) when seen read Docs:Doc(a)",
    },
  });
  expect(await agent.open(`${origin}/next`)).toContain("Beta");
  await agent.open(origin);
  const told = await agent.open(`${origin}/next`);
  expect(told).toContain("[Hidden: rule wall stops read Docs:Doc(b)]");
  expect(told).not.toContain("Beta");
});

test("a page that no longer fits its mapping gives an error and no content", async () => {
  const amount = { selector: ".sum", see: "read Docs:Amount(5)" };
  const fitting = "<h1>Public</h1><ul><li class=doc data-id=a>Alpha</ul><p class=sum>$5";
  const changes: Record<string, [string, string, string]> = {
    "/anchor": ["h1", "h2", 'Nothing on the page matches "h1"'],
    "/region": ["ul", "ol", 'Nothing on the page matches "ul"'],
    "/element": ["class=sum", "class=total", 'Nothing on the page matches ".sum"'],
    "/style": [
      "id=a",
      'id=b style="display: block !important; visibility: visible !important"',
      "styles show",
    ],
  };
  const files = Object.entries(changes).map(([path, [from, to]]) => [path, fitting.replaceAll(from, to)]);
  const { agent, origin } = await stage({
    files: { "/": fitting, ...Object.fromEntries(files) },
    page: { anchors: ["h1"], elements: [{ ...DOC, region: "ul" }, amount] },
    guard: { grants: ["read Docs:Doc(a)", "read Docs:Amount(?)"] },
  });
  for (const [path, [, , problem]] of Object.entries(changes)) {
    expect(await agent.open(origin + path)).toContain(problem);
    expect(await agent.page.getByText("Public").isVisible()).toBe(false);
  }
  await expect(agent.screenshot()).rejects.toThrow("no screenshot");
  expect(agent.heard.join()).not.toMatch(/Public|Alpha|SECRET/);
  expect(await agent.open(origin)).toContain("Alpha");
});

test("an entry can go by text, and take its values from other elements", async () => {
  const { agent, origin } = await stage({
    files: { "/": "<h1>Folder: Mine</h1><p>Open note<p> PRIVATE\n note: one<p data-id=x>private note: two" },
    page: {
      elements: [
        {
          selector: "p",
          text: "Private note",
          values: { folder: { closest: "html", selector: "h1", match: ": (.+)", as: "lowercase" } },
          see: "read Docs:Doc($folder)",
        },
        { selector: "[data-id]", values: id, see: "read Docs:Doc($id)" },
      ],
    },
    guard: { grants: "read Docs:Doc(mine)" },
  });
  expect((await agent.open(origin)).match(/Open note|one|two|Doc\(\w+/g)).toEqual([
    "Open note",
    "one",
    "Doc(x",
  ]);
  await agent.page.evaluate("document.querySelector('h1').textContent = 'Folder: Theirs'");
  expect(await agent.page.evaluate("document.body.innerText")).not.toContain("one");
  expect(await agent.call("snapshot")).toContain("needs read Docs:Doc(theirs)");
});

test("a popup is guarded like any other tab", async () => {
  const { agent, origin, guard } = await stage({
    files: { "/": `<a href="/popup" target="_blank">Open</a>`, "/popup": doc("Beta") },
    page: PAGE,
  });
  await agent.call("click", { target: refIn(await agent.open(origin), "Open") });
  await agent.sees(`1: ${origin}/`);
  expect(await agent.call("tabs", { action: "select", index: 1 })).toContain("needs read Docs:Doc(b)");
  expect(agent.heard.join()).not.toContain("Beta");
  await guard.grant("ann", "read Docs:Doc(b)");
  await agent.sees("Beta");
  expect(await agent.call("tabs", { action: "close" })).toContain('link "Open"');
});
