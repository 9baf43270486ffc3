import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { createGuard, memoryStore } from "@ac4a/core";
import { calendarApi, mockNetwork } from "@ac4a/testing";
import { serve } from "@hono/node-server";
import { expect, onTestFinished, test } from "vitest";
import { press, revoke, sees, withChromium } from "../../packages/dashboard/src/test/chromium.ts";
import { permissions } from "../flight-booking/permissions.ts";
import { calendarModel } from "./model.ts";
import { chatApp } from "./server.ts";

const open = withChromium();
const FIRST_WEEK = "read Calendar:Year(2026)::Month(7)::Day(1..7)";

async function start() {
  const [calendar, { endpoint, model }] = [calendarApi(), calendarModel()];
  onTestFinished(mockNetwork(endpoint, calendar).close);
  const guard = createGuard({ ...permissions, store: memoryStore() });
  const server = serve({ fetch: (await chatApp(guard, model)).fetch, hostname: "127.0.0.1", port: 0 });
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const page = await open(url);
  async function say(text: string): Promise<void> {
    await page.getByLabel("Message").fill(text);
    await press(page, "Send");
  }
  return { guard, url, page, say, reads: () => calendar.requests.map(({ path }) => path) };
}

test("the person narrows a request on its card, the agent goes on, and a revocation stops the next call", async () => {
  const { guard, url, page, say, reads } = await start();
  const card = page.getByRole("region", { name: "Approval" });

  await say("What is on in July?");
  await sees(card, "read July 2026 in Calendar");
  expect(reads()).toEqual([]);

  await press(card, "Edit");
  await card.getByLabel("Permissions").fill("read Calendar:Year(2026)::Month(Jully)");
  await sees(card.getByRole("alert"), "Jully");
  await card.getByLabel("Permissions").fill("read Calendar:Year(2026)::Month(July)::Day(1..7)");
  await sees(card, "read day 1 to 7 of July 2026 in Calendar");
  await press(card, "Grant");
  await sees(page, "In the first week of July: Job interview on 2026-07-02.");
  expect(reads()).toEqual(["/events?from=2026-07-01&to=2026-07-07"]);
  expect(await guard.grants("ann")).toMatchObject([{ permission: FIRST_WEEK }]);

  await revoke(await open(`${url}/permissions`), FIRST_WEEK);
  await say("And July again?");
  for (const asked of ["read July 2026", "read day 1 to 7 of July 2026"]) {
    await sees(card, asked);
    await press(card, "Refuse");
  }
  await sees(page, "I may not read your calendar for July.");
  expect(reads()).toHaveLength(1);
});

test("once lets one call through, and always lets the later ones through unasked", async () => {
  const { guard, page, say, reads } = await start();
  const answers = page.getByText("In July: Job interview");
  for (const [turn, button] of ["Allow once", "Always", undefined].entries()) {
    await say("July?");
    if (button) await press(page, button);
    await answers.nth(turn).waitFor();
    expect(reads()).toHaveLength(turn + 1);
    expect(await guard.grants("ann")).toHaveLength(turn ? 1 : 0);
  }
});
