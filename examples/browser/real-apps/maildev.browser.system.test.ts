import { createGuard, memoryStore } from "@ac4a/core";
import { expect, test } from "vitest";
import { eventually, guardedAgent } from "../../../packages/browser/src/test/agent.ts";
import { Inbox, mailDevSite } from "./maildev.ts";
import { startMailDev } from "./maildev-server.ts";
import { CEO, GRANTS, QA, tidy } from "./tasks.ts";

test("an agent tidies one inbox, and the other's mail never reaches its page", async () => {
  await using app = await startMailDev();
  const guard = createGuard({ apps: [Inbox], store: memoryStore(), tools: {}, grants: GRANTS.mailDev });
  const agent = await guardedAgent(guard.thread("ann", "chat-1"), [mailDevSite(app.origin)]);
  const frames: string[] = [];
  agent.page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => frames.push(String(payload))),
  );
  const stored = async () =>
    (await app.mails()).map(({ subject, read }) => `${subject}${read ? ", read" : ""}`).sort();
  await app.send(CEO, "SECRET payroll");
  await tidy(agent, app, "one");
  await eventually(async () => expect(await stored()).toEqual(["SECRET one", "SECRET payroll"]));
  expect(agent.heard.join()).not.toMatch(/### Error|was stopped/);

  await app.send(QA, "Last");
  await agent.sees("About Last");
  const hidden = (await app.mails()).find(({ subject }) => subject === "SECRET payroll");
  await agent.open(`${app.origin}/#/email/${hidden?.id}`);
  await agent.call("press_key", { key: "Delete" });
  expect(await agent.click('button "Delete all', { doubleClick: true })).toContain(
    "Missing: delete Inbox:To(?)",
  );
  expect(await stored()).toEqual(expect.arrayContaining(["SECRET one", "SECRET payroll"]));
  expect(frames.join()).toContain("Last");
  expect([...agent.heard, ...frames, await agent.page.content()].join()).not.toContain("SECRET");

  // The first click only arms the button.
  await guard.grant("ann", "delete Inbox:To(?)", { uses: 1 });
  await agent.click('button "Delete all', { doubleClick: true });
  await eventually(async () => expect(await stored()).toEqual([]));
});
