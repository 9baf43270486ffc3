import { checkSite, recordSite } from "@ac4a/browser";
import { createGuard, memoryStore } from "@ac4a/core";
import { afterAll, expect, test } from "vitest";
import { eventually, guardedAgent } from "../../../packages/browser/src/test/agent.ts";
import { Forge, giteaSite } from "./gitea.ts";
import { startGitea } from "./gitea-server.ts";
import { GRANTS, triage } from "./tasks.ts";

const gitea = await startGitea();
afterAll(gitea[Symbol.asyncDispose]);
const { origin, api, storageState } = gitea;
const sites = [giteaSite(origin, "ann")];

const issues = (repo: string) =>
  api<{ title: string; state: string; comments: number }[]>(`/repos/ann/${repo}/issues?state=all`);

test("an agent triages one repository's issues, and can do nothing else", async () => {
  const guard = createGuard({ apps: [Forge], store: memoryStore(), tools: {}, grants: GRANTS.gitea });
  const agent = await guardedAgent(guard.thread("ann", "chat-1"), sites, { storageState });
  await triage(agent, gitea, "Slow cart");
  expect(await issues("shop")).toMatchObject([{ title: "Slow cart", state: "closed", comments: 1 }]);
  expect(agent.heard.join().match(/### (Error|Notices)\n.*/g)).toBeNull();

  expect(await agent.click('button "Delete')).toContain("Missing: delete Forge:Repo(shop)::Issue(1)");
  expect(await agent.open(`${origin}/ann/payroll/issues`)).toContain(
    "[Hidden: needs read Forge:Repo(payroll)",
  );
  for (const path of ["/ann/payroll/issues/1", "/ann/PAYROLL/issues/1", "/ann/shop/settings", "/api/v1/user"])
    expect(await agent.open(origin + path)).toContain("Permission denied");
  await agent.open(`${origin}/ann/payroll/issues/new`);
  await agent.type('textbox "Title"', "Raise");
  expect(await agent.click('button "Create Issue"')).toContain("Missing: open Forge:Repo(payroll)");
  expect(await issues("payroll")).toMatchObject([{ state: "open", comments: 0 }]);
  expect(await issues("shop")).toHaveLength(1);
  expect(agent.heard.join()).not.toContain("SECRET");

  // One yes gets through Gitea's own confirmation.
  const asked = (await guard.requests("ann")).find(({ tool }) => tool === "page control");
  expect(asked?.args).toMatchObject({ url: `${origin}/ann/shop/issues/1`, control: "Delete" });
  await guard.answer("ann", asked?.id ?? "", "once");
  await agent.open(`${origin}/ann/shop/issues/1`);
  await agent.click('button "Delete');
  await agent.click('button "Yes"');
  await eventually(async () => expect(await issues("shop")).toEqual([]));
});

test("a recording drafts the routes that a page needs, and a check tells a signed-out page", async () => {
  const url = `${origin}/ann/payroll/issues/1`;
  const { site } = await recordSite(url, { storageState, use: (page) => page.waitForLoadState() });
  expect(site).toMatchObject({
    draft: true,
    routes: { [`GET ${origin}/assets/*`]: [], [`GET ${origin}/ann/payroll/issues/:id`]: [] },
    pages: { [`${origin}/ann/payroll/issues/:id`]: {} },
  });
  const { catalog } = createGuard({ apps: [Forge], store: memoryStore(), tools: {} });
  expect((await checkSite(url, { catalog, sites, storageState })).problems).toEqual([]);
  expect((await checkSite(`${origin}/issues`, { catalog, sites })).problems[0]).toContain("signed out");
});
