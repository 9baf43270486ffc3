import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { guardedAgent, refIn } from "../test/agent.ts";
import { DOC, docsGuard, serve, stage } from "../test/site.ts";

test("tools that run code, read logs or touch files are neither listed nor run", async () => {
  const { agent, origin } = await stage({
    files: { "/": "<p class=doc data-id=b>SECRET" },
    page: { elements: [DOC] },
  });
  await agent.open(origin);
  const listed = (await agent.client.listTools()).tools.map(({ name }) => name.replace("browser_", ""));
  expect(listed).toContain("click");
  for (const tool of [
    "evaluate",
    "run_code_unsafe",
    "network_requests",
    "console_messages",
    "file_upload",
    "find",
  ]) {
    expect(listed).not.toContain(tool);
    expect(await agent.call(tool, { function: "() => document.body.textContent" })).toContain(
      "no tool named",
    );
  }
  expect(await agent.call("click", { target: "text=SEC" })).toContain("Expected a ref");
  const schemes = [
    "javascript:document.body.textContent",
    `view-source:${origin}`,
    "data:text/html,x",
    "chrome://version",
  ];
  for (const url of [...schemes, pathToFileURL(import.meta.filename).href])
    expect(await agent.open(url)).toContain("Expected an http or https URL");

  const filename = join(tmpdir(), `${crypto.randomUUID()}.yml`);
  expect(await agent.call("snapshot", { filename, _meta: { cwd: tmpdir() } })).toContain("[Hidden");
  expect(existsSync(filename)).toBe(false);
  expect(agent.heard.join()).not.toContain("SECRET");
});

test("dialogs, file choosers and downloads do not hold the agent up", async () => {
  const { agent, origin } = await stage({
    files: {
      "/": `<title>Home</title><button onclick="if (confirm('Sure?')) this.append(prompt())">Rename</button>
        <input type="file" aria-label="Attach"><a href="/file" download>Download</a>`,
      "/file": (response) => response.writeHead(200, { "content-type": "text/csv" }).end("SECRET"),
    },
    page: { title: true, dialogs: true },
  });
  expect(await agent.open(origin)).toContain('Title: "Home"');
  expect(await agent.click("Rename")).toContain('that said "Sure?" was dismissed');
  expect(await agent.click("Rename", { acceptDialog: true, promptText: "d" })).toContain('"Renamed"');
  await agent.click("Attach");
  await agent.click("Download");
  expect(await agent.open(`${origin}/file`)).toContain("no page of the site mapping");
  await agent.sees("Renamed");
  expect(agent.heard.join()).toContain("Files cannot be uploaded");
  expect(agent.heard.join()).not.toContain("SECRET");
});

test("calls made at once run in turn, and history and tabs work", async () => {
  const { agent, origin } = await stage({ files: { "/": "<input aria-label=Name>", "/two": "Second" } });
  const target = refIn(await agent.open(origin), "Name");
  const [, typed] = await Promise.all([
    agent.call("fill_form", { fields: [{ target, name: "Name", type: "textbox", value: "An" }] }),
    agent.call("press_key", { key: "n" }),
  ]);
  expect(typed).toContain("Ann");
  await agent.open(`${origin}/two`);
  expect(await agent.call("click", { target })).toContain(`no longer has ${target}`);
  expect(await agent.call("navigate_back")).toContain('textbox "Name"');
  expect(await agent.call("tabs", { action: "new", url: `${origin}/two` })).toContain("Second");
  expect(await agent.call("tabs", { action: "select", index: 7 })).toContain("no tab 7");
  await agent.call("tabs", { action: "close" });
  expect(await agent.call("tabs", { action: "close" })).toContain("0: about:blank (current)");
});

test("each site's frame and each address of a single-page app is under its own mapping", async () => {
  const other = await serve({ "/": "<p class=doc data-id=b>Framed" });
  const far = other.origin.replace("127.0.0.1", "localhost");
  const { origin } = await serve({ "/": `<main>Home</main><iframe src="${far}"></iframe>` });
  const guard = docsGuard();
  const agent = await guardedAgent(guard.thread("ann", "chat-1"), [
    {
      name: "Near",
      routes: { [`GET ${origin}/`]: [] },
      pages: {
        [origin]: {},
        [`${origin}/docs/:id`]: { elements: [{ selector: "main", see: "read Docs:Doc($id)" }] },
      },
    },
    { name: "Far", routes: { [`GET ${far}/`]: [] }, pages: { [far]: { elements: [DOC] } } },
  ]);
  const go = (path: string, text: string) =>
    agent.page.evaluate(
      `history.pushState(0, "", "${path}"); document.querySelector("main").append("${text}"); document.body.innerText`,
    );
  expect(await agent.open(origin)).toContain("needs read Docs:Doc(b)");
  expect(await go("/docs/c", "Gamma")).toBe("");
  expect(await agent.call("snapshot")).toContain("needs read Docs:Doc(c)");
  await go("/", "");
  expect(await agent.call("snapshot")).toContain("needs read Docs:Doc(c)");
  await go("/elsewhere", "");
  expect(await agent.call("snapshot")).toContain("No page of the site mapping");
  expect(agent.heard.join()).not.toMatch(/Framed|Gamma/);

  await guard.grant("ann", "read Docs:Doc(b|c)");
  await go("/docs/c", "");
  expect(await agent.sees("Gamma")).toContain("Framed");
});
