import { expect, test } from "vitest";
import { DOC, stage } from "../test/site.ts";

test("what a single-page app still shows of one record is not shown under the next one's id", async () => {
  const { agent, origin } = await stage({
    files: {
      "/": `<main><h1></h1><p></p></main><script>
        const id = () => location.hash.split("/").pop(), [title, body] = document.querySelector("main").children;
        const load = () => (body.textContent = id() === "b" ? "SECRET" : "Alpha");
        (onhashchange = () => (title.textContent = "Doc " + id()))();
        load();
      </script>`,
    },
    pages: { "/#/docs/:id": { elements: [{ selector: "main", see: "read Docs:Doc($id)" }] } },
    guard: { grants: "read Docs:Doc(a)" },
  });
  const [a, b] = [`${origin}/#/docs/a`, `${origin}/#/docs/b`];
  await agent.open(b);
  expect(await agent.open(a)).toContain("open this address again");
  await agent.page.evaluate("load()");
  await agent.sees("Alpha");
  await agent.open(b);
  await agent.page.evaluate("load()");
  await agent.open(a);
  expect(await agent.open(a)).toContain("Alpha");
  expect(agent.heard.join()).not.toContain("SECRET");
});

test("an element that cannot be read is hidden, and the rest of the page is shown", async () => {
  const { agent, origin } = await stage({
    files: { "/": "<p class=doc data-id=a>Alpha<p class=doc>SECRET<p class=sum>SECRET" },
    page: {
      elements: [DOC, { selector: ".sum", values: { sum: { as: "number" } }, see: "read Docs:Amount($sum)" }],
    },
    guard: { grants: ["read Docs:Doc(?)", "read Docs:Amount(?)"] },
  });
  const told = await agent.open(origin);
  expect(told).toMatch(/An element is hidden. The value id of ".doc" is missing.*Alpha.*cannot read this/s);
  expect(told).toContain('The value sum of ".sum" holds no number');
  expect(told).not.toContain("SECRET");
});
