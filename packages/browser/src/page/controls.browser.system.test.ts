import { expect, test } from "vitest";
import { type Agent, eventually, refIn, unguardedAgent } from "../test/agent.ts";
import { id, stage } from "../test/site.ts";

const WRITE = { selector: ".write", values: id, use: "write Docs:Doc($id)" };

// These act on the page alone, so that no route could stop them.
const CONTROLS = `<script>const effects = []</script><main data-id="a">
  <button class="write" onclick="effects.push('click')">Click</button>
  <button class="write" onpointerdown="effects.push('down')">Down</button>
  <button class="write" onclick="effects.push('enter')">Enter</button>
  <button class="write" onclick="effects.push('space')">Space</button>
  <div class="write" role="button" tabindex="0" onkeydown="event.key === 'Enter' && effects.push('widget')">Widget</div>
  <form onsubmit="effects.push('implicit'); return false"><input aria-label="Implicit"><button class="write">Save</button></form>
  <form class="write" onsubmit="effects.push('form'); return false"><input aria-label="Form"></form>
  <input class="write" aria-label="Field" oninput="effects.push('field')">
  <select class="write" aria-label="List" onchange="effects.push('list')"><option>One<option>Two</select>
  <label><span role="note">Tick</span><input class="write" type="checkbox" onchange="effects.push('box')"></label>
  <div><template shadowrootmode="open"><button class="write" onclick="effects.push('shadow')">Shadow</button></template></div>
</main>`;

const EFFECTS = [
  "click",
  "down",
  "enter",
  "space",
  "widget",
  "implicit",
  "form",
  "field",
  "list",
  "box",
  "shadow",
];

async function useEach(agent: Agent, url: string) {
  await agent.open(url);
  const snapshot = await agent.call("snapshot");
  const target = (name: string) => ({ target: refIn(snapshot, name) });
  for (const name of ['"Click', '"Down']) await agent.call("click", target(name));
  for (const key of ["Tab", "Enter", "Tab", "Space", "Tab", "Enter"]) await agent.call("press_key", { key });
  for (const name of ['"Implicit', '"Form'])
    await agent.call("type", { ...target(name), text: "x", submit: true });
  await agent.call("type", { ...target('"Field'), text: "x" });
  await agent.call("select_option", { ...target('"List'), values: ["Two"] });
  for (const name of ["note", '"Shadow']) await agent.call("click", target(name));
  const fields =
    "[...document.querySelectorAll('input.write, select')].map((each) => each.checked || each.value)";
  return agent.page.evaluate(`({ effects, fields: ${fields} })`);
}

test("a control does nothing until it is granted, however it is used, and then draws one use each time", async () => {
  const { agent, origin, guard } = await stage({ files: { "/": CONTROLS }, page: { elements: [WRITE] } });
  expect(await useEach(agent, origin)).toEqual({ effects: [], fields: ["", "One", "on"] });
  expect(agent.heard.at(-1)).toContain('button "Click [Disabled: needs write Docs:Doc(a)]" [disabled]');
  expect(agent.heard.at(-1)).toContain("Missing: write Docs:Doc(a)");

  const used = { effects: EFFECTS, fields: ["x", "Two", true] };
  await guard.grant("ann", "write Docs:Doc(a)", { uses: EFFECTS.length + 1 });
  expect(await useEach(agent, origin)).toEqual(used);
  expect(agent.heard.at(-1)).not.toMatch(/disabled/i);
  await agent.click('"Click', { doubleClick: true });
  expect(await agent.page.evaluate("effects.length")).toBeLessThanOrEqual(EFFECTS.length + 1);
  expect(await guard.grants("ann")).toEqual([]);

  expect(await useEach(await unguardedAgent(), origin)).toEqual(used);
});

test("a refused edit of rich text is undone", async () => {
  const { agent, origin, guard } = await stage({
    files: {
      "/": "<div class=write data-id=a contenteditable role=textbox aria-label=Body><b>Old</b></div>",
    },
    page: { elements: [WRITE] },
  });
  await agent.open(origin);
  expect(await agent.type("Body", "New")).toContain("Missing: write Docs:Doc(a)");
  expect(await agent.page.innerHTML("div")).toBe("<b>Old</b>");
  await guard.grant("ann", "write Docs:Doc(a)");
  await agent.type("Body", "New");
  expect(await agent.page.innerText("div")).toBe("New");
});

const PAYMENT = {
  files: {
    "/": `<form method="post" action="/pay"><input name="amount" aria-label="Amount"><button>Pay</button></form>`,
  },
  routes: { "POST /pay": "write Docs:Amount($body.amount)" },
  page: {
    elements: [
      {
        selector: "button",
        values: { amount: { closest: "form", selector: "input", as: "number" as const } },
        use: "write Docs:Amount($amount)",
      },
    ],
  },
};

test("a control and its request are one need for uses and for rules", async () => {
  const { agent, origin, guard, requests } = await stage({
    ...PAYMENT,
    guard: {
      policy: "rule cap per thread: forbid write Docs:Amount(?) when sum $x of write Docs:Amount($x) > 100",
    },
  });
  const pay = async (amount: string) => {
    await agent.open(origin);
    return agent.type("Amount", amount, true);
  };
  await guard.grant("ann", "write Docs:Amount(0..80)", { uses: 3 });
  expect(await pay("lots")).toContain("The control was not used. The value amount");
  expect(await pay("90")).toContain("Missing: write Docs:Amount(90)");
  await pay("60");
  await pay("40");
  expect(await pay("1")).toContain("Rule cap");
  expect(requests.filter((line) => line === "POST /pay")).toHaveLength(2);
});

test("pressing a disabled control asks a person, whose yes works once", async () => {
  const { agent, origin, guard, requests } = await stage({ ...PAYMENT, guard: { mode: "ask" } });
  await agent.open(origin);
  expect(await agent.type("Amount", "70")).toContain("[Disabled: needs write Docs:Amount(70)]");
  expect(await agent.click('"Pay')).toContain("waiting for an operator");
  expect(requests).toEqual(["GET /"]);
  const [request] = await guard.requests("ann");
  await guard.answer("ann", request?.id ?? "", "once");
  await agent.click('"Pay');
  await eventually(() => expect(requests).toEqual(["GET /", "POST /pay"]));

  await agent.open(origin);
  expect(await agent.type("Amount", "70", true)).toContain("waiting for an operator");
  expect(requests).toEqual(["GET /", "POST /pay", "GET /"]);
});

test("a press pays for no other request than its own, and for that only once", async () => {
  const send = (name: string) => `await fetch('/docs/${name}', { method: 'PUT' }).catch(() => {});`;
  const { agent, origin, guard, requests } = await stage({
    files: {
      "/": `<button class=write data-id=a onclick="(async () => { ${["b", "a", "a"].map(send).join("")} this.append('d') })()">Save</button>`,
    },
    routes: { "PUT /docs/:id": "write Docs:Doc($id)" },
    page: { elements: [WRITE] },
  });
  await guard.grant("ann", "write Docs:Doc(a)", { uses: 1 });
  await agent.open(origin);
  await agent.click("Save");
  await agent.sees("Saved");
  expect(requests).toEqual(["GET /", "PUT /docs/a"]);
});
