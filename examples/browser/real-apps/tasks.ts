// Ten steps in each app, which go the same way with the guard and without it.
import type { Agent } from "../../../packages/browser/src/test/mcp-agent.ts";
import type { startGitea } from "./gitea-server.ts";
import type { startMailDev } from "./maildev-server.ts";

export const [QA, CEO] = ["qa@example.test", "ceo@example.test"];

export const GRANTS = {
  gitea: ["read", "open", "comment", "close"].map((action) => `${action} Forge:Repo(shop)`),
  mailDev: [`read Inbox:To(${QA})`, `delete Inbox:To(${QA})`],
};

/** Opens an issue, comments on it, finds it in the list and closes it. */
export async function triage(
  agent: Agent,
  { origin }: Awaited<ReturnType<typeof startGitea>>,
  title: string,
) {
  await agent.open(`${origin}/ann/shop/issues`);
  await agent.click('link "New Issue"');
  await agent.type('textbox "Title"', title);
  await agent.type('textbox "Leave a comment"', "It takes ten seconds.");
  await agent.click('button "Create Issue"');
  await agent.sees(`heading "${title}`);
  await agent.type('textbox "Leave a comment"', "Fixed by the new index.");
  await agent.click('button "Comment"');
  await agent.sees("1 comment");
  await agent.open(`${origin}/ann/shop/issues`);
  await agent.click(`link "${title}"`);
  await agent.click('button "Close Issue"');
  await agent.sees('button "Reopen');
}

/** Reads a mail, sees another arrive, searches for it and deletes both. */
export async function tidy(
  agent: Agent,
  { origin, send }: Awaited<ReturnType<typeof startMailDev>>,
  name: string,
) {
  await send(QA, `Welcome ${name}`);
  await agent.open(origin);
  await agent.click(`About Welcome ${name}`);
  await agent.click('button "Source"');
  await agent.sees(`Subject: Welcome ${name}`);
  await send(CEO, `SECRET ${name}`);
  await send(QA, `Offer ${name}`);
  await agent.sees(`About Offer ${name}`);
  await agent.type('textbox "Search', `Offer ${name}`);
  await agent.sees("1 of ");
  await agent.click(`About Offer ${name}`);
  await agent.sees(`heading "Offer ${name}"`);
  await agent.click('button "Delete email"');
  await agent.click('button "Clear search"');
  await agent.click(`About Welcome ${name}`);
  await agent.sees(`heading "Welcome ${name}"`);
  await agent.click('button "Delete email"');
  await agent.call("take_screenshot");
}
