import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { createGuard, memoryStore } from "@ac4a/core";
import { calendarApi, mockNetwork } from "@ac4a/testing";
import { serve } from "@hono/node-server";
import { HttpResponse, http } from "msw";
import { expect, onTestFinished, test } from "vitest";
import { press, revoke, sees, withChromium } from "../../packages/dashboard/src/test/chromium.ts";
import { permissions } from "../flight-booking/permissions.ts";
import { calendarModel } from "./model.ts";
import { chatApp } from "./server.ts";

const open = withChromium();
const FIRST_WEEK = "read Calendar:Year(2026)::Month(7)::Day(1..7)";
const WEEK_IN_WORDS = /1 to 7 (of )?July 2026/;
const JULY = "In July: Job interview";

async function start() {
  const [calendar, { endpoint, model }] = [calendarApi(), calendarModel()];
  const network = mockNetwork(endpoint, calendar);
  onTestFinished(network.close);
  const askable = ["read Calendar:Year(2026)::Month(June..August)"];
  const guard = createGuard({ ...permissions, askable, store: memoryStore() });
  const server = serve({ fetch: (await chatApp(guard, model)).fetch, hostname: "127.0.0.1", port: 0 });
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  network.allow(url);
  const page = await open(url);
  async function say(text: string): Promise<void> {
    await page.getByLabel("Message").fill(text);
    await press(page, "Send");
  }
  const card = page.getByRole("region", { name: "Approval" });
  const reads = () => calendar.requests.map(({ path }) => path);
  return { guard, url, page, card, say, reads, endpoint, network };
}

test("the person narrows a request on its card, the agent goes on, and a revocation stops the next call", async () => {
  const { guard, url, page, card, say, reads } = await start();

  await say("What is on in July?");
  await sees(card, "read July 2026 in Calendar");
  expect(reads()).toEqual([]);

  await press(card, "Edit");
  await card.getByLabel("Permissions").fill("read Calendar:Year(2026)::Month(Jully)");
  await sees(card.getByRole("alert"), "Jully");
  await card.getByLabel("Permissions").fill("read Calendar:Year(2026)::Month(July)::Day(1..7)");
  await sees(card.getByRole("listitem"), WEEK_IN_WORDS);
  await press(card, "Grant");
  await sees(page, "In the first week of July: Job interview on 2026-07-02.");
  expect(reads()).toEqual(["/events?from=2026-07-01&to=2026-07-07"]);
  expect(await guard.grants("ann")).toMatchObject([{ permission: FIRST_WEEK }]);

  await revoke(await open(`${url}/permissions`), FIRST_WEEK);
  await say("And July again?");
  for (const asked of ["read July 2026", WEEK_IN_WORDS]) {
    await sees(card, asked);
    await press(card, "Refuse");
  }
  await sees(page, "I may not read your calendar for July.");
  expect(reads()).toHaveLength(1);
});

test("once lets one call through, and always lets the later ones through unasked", async () => {
  const { guard, page, say, reads } = await start();
  const answers = page.getByText(JULY);
  for (const [turn, button] of ["Allow once", "Always", undefined].entries()) {
    await say("July?");
    if (button) await press(page, button);
    await answers.nth(turn).waitFor();
    expect(reads()).toHaveLength(turn + 1);
    expect(await guard.grants("ann")).toHaveLength(turn ? 1 : 0);
  }
});

test("a reload keeps the conversation, the waiting card and a no, whose reason the model hears", async () => {
  const { guard, page, card, say, reads, endpoint } = await start();
  await say("What is on in July?");
  await card.waitFor();
  await page.reload();
  await sees(page, "What is on in July?");
  await card.getByLabel("Reason").fill("That is private.");
  await press(card, "Refuse");
  await sees(page, "as I was told: That is private.");

  await page.reload();
  await sees(page, "Refused: That is private. · Did not run");
  expect([reads(), await guard.requests("ann")]).toEqual([[], []]);

  await say("July after all, please.");
  await press(card, "Allow once");
  await sees(page, JULY);
  expect(endpoint.results[0]?.text).toContain("That is private.");
});

test("a new message withdraws the card and refuses nothing", async () => {
  const { guard, page, card, say, reads } = await start();
  await say("July?");
  await card.waitFor();
  await say("yes");
  await sees(page, "I am a scripted model.");
  await sees(page, "Withdrawn");
  expect([await card.count(), reads(), await guard.requests("ann")]).toEqual([0, [], []]);
  expect((await guard.audit("ann")).entries.filter(({ kind }) => kind === "refusal")).toEqual([]);

  await say("July?");
  await press(card, "Allow once");
  await sees(page, JULY);
});

test("a grant takes away the cards that it covers and no other, and all the calls go on", async () => {
  const { guard, page, card, say, reads } = await start();
  await say("July, August and September?");
  await press(card.filter({ hasText: "2026-07-01" }), "Edit");
  await card.getByLabel("Permissions").fill("read Calendar:Year(2026)::Month(July..August)");
  await press(card, "Grant");
  await sees(page, /2026-08-01.*Covered/);
  await sees(card, "read September 2026");
  expect(await card.count()).toBe(1);

  await guard.grant("ann", "read Calendar:Year(2026)::Month(September)");
  await sees(page, /In July: .* In August: .* In September: /);
  expect(reads()).toHaveLength(3);
});

test("an answer at /permissions ends the card and resumes the chat, once for all its tabs", async () => {
  const { url, page, card, say, reads } = await start();
  await say("July?");
  await card.waitFor();
  const tab = await open(page.url());
  await sees(tab, "read July 2026");

  await press(await open(`${url}/permissions`), "Allow once");
  for (const each of [page, tab]) {
    await sees(each, "Allowed once by ann · Ran");
    await sees(each, JULY);
    expect(await each.getByRole("alert").count()).toBe(0);
  }
  expect([await card.count(), reads().length]).toEqual([0, 1]);
});

test("an answer that comes too late shows the one that came first", async () => {
  const { guard, page, card, say, reads } = await start();
  await page.route(/waiting=/, (route) => route.abort());
  await say("July?");
  await sees(page, "The server cannot be reached.");
  for (const { id } of await guard.requests("ann"))
    await guard.answer("ann", id, { deny: "Not now." }, { by: { id: "maria" } });
  await press(card, "Always");
  await sees(page, "Refused by maria: Not now.");
  await sees(page, "as I was told: Not now.");
  expect([reads(), await guard.grants("ann")]).toEqual([[], []]);
});

test("a request for an operator is shown as waiting, is not the chat's to answer, and goes on after a yes", async () => {
  const { guard, url, page, card, say, reads } = await start();
  await say("September?");
  await sees(card, "Waiting for an operator");
  expect(await card.getByRole("button").count()).toBe(0);
  const [request] = await guard.requests("ann");
  const address = `${page.url().replace("/chats/", "/api/chats/")}/requests/${request?.id}`;
  const response = await page.request.post(address, { data: '"once"' });
  expect([await response.text(), reads()]).toEqual(["Only an operator can allow that.", []]);

  await press(await open(`${url}/permissions`), "Allow once");
  await sees(page, "In September: ");
  expect(reads()).toHaveLength(1);
});

test("an edit can be cancelled, and one that is empty or grants too much leaves the request waiting", async () => {
  const { guard, page, card, say, reads } = await start();
  await say("July?");
  await press(card, "Edit");
  await card.getByLabel("Permissions").fill(" \n");
  await sees(card, "Write a permission, or cancel.");
  expect(await card.getByRole("button", { name: "Grant" }).isDisabled()).toBe(true);
  await card.getByLabel("Permissions").fill("read Calendar:Year(2026)");
  await press(card, "Grant");
  await sees(card, "Only an operator can allow that.");
  expect([reads(), await guard.grants("ann")]).toEqual([[], []]);

  await press(card, "Cancel");
  await sees(card, "read July 2026");
  await press(card, "Allow once");
  await sees(page, JULY);
});

test("each request that fails says so and can be tried again, and the call runs once", async () => {
  const { page, card, say, reads } = await start();
  const cut = (url: RegExp, method: string, isDelivered = false) =>
    page.route(url, async (route) => {
      if (route.request().method() !== method) return route.fallback();
      if (isDelivered) await route.fetch();
      await route.abort();
    });
  async function mendAndPress(button: string): Promise<void> {
    await sees(page.getByRole("alert"), "The server cannot be reached.");
    await page.unrouteAll({ behavior: "wait" });
    await press(page, button);
    await page.getByRole("alert").waitFor({ state: "detached" });
  }

  await cut(/api\/chats/, "GET");
  await page.reload();
  await mendAndPress("Try again");

  await cut(/api\/chats/, "POST");
  await say("July?");
  await mendAndPress("Try again");
  await card.waitFor();

  await cut(/describe/, "POST");
  await page.reload();
  await mendAndPress("Try again");

  await cut(/requests/, "POST");
  await press(card, "Allow once");
  await sees(card, "The server cannot be reached.");
  expect(reads()).toEqual([]);
  await page.unrouteAll({ behavior: "wait" });

  // The answer arrives and the run goes on, but its reply is lost.
  await cut(/api\/chats\/[^/]+$/, "POST", true);
  await press(card, "Allow once");
  await card.waitFor({ state: "detached" });
  await mendAndPress("Try again");
  await sees(page, JULY);
  expect(reads()).toHaveLength(1);
});

test("a run whose model fails can be tried again, also after a reload, and repeats no call", async () => {
  const { page, card, say, reads, endpoint, network } = await start();
  const failOnce = () =>
    network.server.use(
      http.post(`${endpoint.origin}/*`, () => new HttpResponse(null, { status: 400 }), { once: true }),
    );
  failOnce();
  await say("July?");
  await press(page, "Try again");
  await card.waitFor();

  failOnce();
  await press(card, "Allow once");
  await sees(page, "The assistant could not finish.");
  await page.reload();
  await press(page, "Try again");
  await sees(page, JULY);
  expect(reads()).toHaveLength(1);
});

test("a chat that the server does not have says so, and leads to a new one", async () => {
  const { url, page } = await start();
  await page.goto(`${url}/chats/gone`);
  await sees(page, "There is no such chat.");
  await page.getByRole("link", { name: "New chat" }).click();
  await sees(page, "The assistant may read June.");
});
