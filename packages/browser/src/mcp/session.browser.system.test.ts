import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { eventually, guardedAgent } from "../test/agent.ts";
import { DOC, docsGuard, redirect, serve, stage } from "../test/site.ts";

test("a refusal quotes neither the values nor the host of a request", async () => {
  const other = await serve();
  const host = `secret.localhost:${new URL(other.origin).port}`;
  const reasons: string[] = [];
  const { agent, origin, requests } = await stage({
    files: {
      "/": `<p class=doc data-id=b><img src="/sums/SECRET"><img src="http://${host}/icon.png">
        <script>new WebSocket("ws://${host}")</script>`,
      "/away": redirect("/sums/SECRET"),
    },
    routes: { "GET /sums/:sum": "read Docs:Amount($sum)" },
    page: { elements: [DOC] },
    guard: { onDecision: ({ tool, reason }) => void reasons.push(`${tool} ${reason}`) },
  });
  await agent.open(origin);
  await eventually(() => {
    for (const told of ["SECRET", `http://${host}`, `ws://${host}`]) expect(reasons.join()).toContain(told);
  });
  expect(await agent.open(`${origin}/away`)).toContain("/sums/:sum was not sent");
  expect(agent.heard.join()).toContain("No route maps it");
  expect(agent.heard.join()).not.toMatch(/secret/i);
  expect([...requests, ...other.requests]).toEqual(["GET /", "GET /away"]);
});

test("a path is given as its pattern until all of its page is shown", async () => {
  const { origin } = await serve({
    "/": `<iframe src="/docs/b/SECRET"></iframe>`,
    "/docs/b": redirect("/docs/b/SECRET"),
    "/docs/b/SECRET": "<main>Beta</main><a href=/>Home</a>",
  });
  const guard = docsGuard();
  const pages = {
    [origin]: {},
    [`${origin}/docs/:id/*`]: { elements: [{ selector: "main", see: "read Docs:Doc($id)" }] },
  };
  const site = { name: "Docs", routes: { [`GET ${origin}/`]: [], [`GET ${origin}/*`]: [] }, pages };
  const agent = await guardedAgent(guard.thread("ann", "chat-1"), [site]);
  await agent.open(origin);
  await agent.sees("needs read Docs:Doc(b)");
  expect(await agent.open(`${origin}/docs/b`)).toContain(`URL: ${origin}/docs/:id/*`);
  await agent.call("tabs", { action: "list" });
  expect(agent.heard.join()).not.toContain("SECRET");
  await guard.grant("ann", "read Docs:Doc(b)");
  expect(await agent.call("snapshot")).toContain(`URL: ${origin}/docs/b/SECRET`);
});

test("a frame's dialog is not quoted on the word of the page around it", async () => {
  const { origin } = await serve({
    "/": `<iframe src="/frame"></iframe>`,
    "/frame": `<button onclick="alert('SECRET')">Show</button>`,
  });
  async function told(dialogs: boolean) {
    const pages = { [origin]: { dialogs: true }, [`${origin}/frame`]: { dialogs } };
    const site = { name: "Docs", routes: { [`GET ${origin}/`]: [], [`GET ${origin}/frame`]: [] }, pages };
    const agent = await guardedAgent(docsGuard().thread("ann", "chat-1"), [site]);
    await agent.open(origin);
    return agent.click("Show");
  }
  expect(await told(false)).toContain("A dialog (alert) was dismissed");
  expect(await told(true)).toContain('that said "SECRET"');
});

test("Playwright MCP writes no console to disk, and leaves unhandled rejections to the application", async () => {
  const folder = mkdtempSync(join(tmpdir(), "ac4a-files-"));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  });
  vi.stubEnv("TMPDIR", folder);
  const listeners = process.listeners("unhandledRejection");
  const { agent, origin } = await stage({ files: { "/": "Home" } });
  await agent.open(origin);
  await agent.screenshot();
  expect(process.listeners("unhandledRejection")).toEqual(listeners);

  await agent.page.evaluate("console.error('SECRET'); new Promise((done) => setTimeout(done, 500))");
  const output = join(folder, readdirSync(folder).find((name) => name.startsWith("ac4a-browser-")) ?? "none");
  expect(
    readdirSync(output)
      .map((name) => readFileSync(join(output, name), "latin1"))
      .join(),
  ).not.toContain("SECRET");
});

test("an agent may leave out the scheme of a local address, and ask with all that a marker names", async () => {
  const { agent, origin, guard } = await stage({
    files: { "/": "<main>Both</main>" },
    page: { elements: [{ selector: "main", see: ["read Docs:Doc(a)", "read Docs:Amount(1)"] }] },
    guard: { mode: "ask" },
  });
  const [, permission] = /Hidden: needs (.+, .+)\]/.exec(await agent.open(new URL(origin).host)) ?? [];
  expect(await agent.call("ask_permission", { permission: "write Docs:Doc(a)" })).toContain(
    "disabled control",
  );
  expect(await agent.call("ask_permission", { permission })).toContain("waiting for an operator");
  for (const { id } of await guard.requests("ann")) await guard.answer("ann", id, "once");
  expect(await agent.call("ask_permission", { permission })).toContain("Both");
});

test("a page that has lost its own attributes is withheld, unless they are optional", async () => {
  const files = { "/": "<main>Plain</main>" };
  const strict = await stage({ files, page: { attributes: true } });
  const told = await strict.agent.open(strict.origin);
  expect(told).toContain('Nothing on the page matches "[data-ac4a-resource]"');
  expect(told).not.toContain("Plain");
  const { agent, origin } = await stage({ files, page: { attributes: "optional" } });
  expect(await agent.open(origin)).toContain("Plain");
});
