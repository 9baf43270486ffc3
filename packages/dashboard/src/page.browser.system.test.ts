import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { expect, onTestFinished, test } from "vitest";
import { createDashboard } from "./handler.ts";
import { confirm, press, sees, visit } from "./test/chromium.ts";
import { held, withOperators } from "./test/operator.ts";
import { ran, travelGuard } from "./test/travel.ts";
import { SEARCHED } from "./views/audit.ts";

const { open, seat } = withOperators();

test.each([
  ["Allow once", 'Allowed once: ann may read card "visa" in Wallet.', [true, false, false]],
  ["This thread", "Allowed for this thread by maria.", [true, true, false]],
  ["Always", 'Allowed from now on: ann may read card "visa" in Wallet.', [true, true, true]],
  ["Refuse", "Refused: ann's call of get_card.", [false, false, false]],
])("%s, pressed with the keyboard, does what it says", async (button, confirmation, outcomes) => {
  const guard = travelGuard();
  const { page } = await seat(guard);
  const read = (thread: string) => ran(guard, "get_card", { card: "visa" }, "ann", thread);
  await sees(page, "Nothing is waiting");
  expect(await read("a")).toBe(false);
  await sees(page, 'May read card "visa" in Wallet');

  while ((await page.locator(":focus").allInnerTexts())[0] !== button) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await sees(page, confirmation);
  expect([await read("a"), await read("a"), await read("b")]).toEqual(outcomes);
});

test("a grant can be made by walking a tree, by typing, or from plain words", async () => {
  const heard: string[] = [];
  const guard = travelGuard({
    async infer({ words }) {
      heard.push(...words);
      return `read Calendar:Year(2026)::Month(${heard.length + 6})`;
    },
  });
  const { page } = await seat(guard);
  await visit(page, "Grants");
  await sees(page, "No grants");

  await press(page, "New grant");
  await page.getByRole("combobox", { name: "App" }).selectOption("Flights");
  await page.getByRole("radio", { name: "create" }).check();
  await press(page, "Flight");
  await page.keyboard.type("a|b)");
  await press(page, "Price");
  await page.keyboard.type("0..400");
  await page.getByLabel("Uses").fill("two");
  await sees(page, "Uses must be a whole number");
  await page.getByLabel("Uses").fill(" 2 ");
  await page.getByLabel("Expires in").fill("3 Days");
  await confirm(page, "Grant");
  await sees(page, "2 uses left");
  await sees(page, "3 days left");

  await press(page, "New grant");
  await page.getByRole("radio", { name: "Type" }).check();
  await page.getByLabel("Permissions, one a line").fill("read Calendar:Year(2026)\nread Walet:Card(x)");
  await sees(page, 'Unknown app "Walet"');
  expect(await page.getByRole("button", { name: "Grant", exact: true }).isDisabled()).toBe(true);
  await page.getByLabel("Permissions, one a line").fill("READ calendar:year(2026)");
  await confirm(page, "Grant");

  await press(page, "New grant");
  await page.getByRole("radio", { name: "Plain words" }).check();
  await page.getByLabel("What may the agent do?").fill("Let it see my July calendar");
  await press(page, "Propose");
  await sees(page, "May read July 2026 in Calendar");
  expect(await held(guard)).toHaveLength(2);
  await confirm(page, "Grant");

  expect(heard).toEqual(["Let it see my July calendar"]);
  expect(await held(guard)).toEqual([
    'create Flights:Flight("a|b)")::Price(0..400)',
    "read Calendar:Year(2026)",
    "read Calendar:Year(2026)::Month(7)",
  ]);
  await page.getByRole("radio", { name: "Tree" }).check();
  const year = page.locator("details details", { hasText: "Year(2026)" });
  await sees(year.getByRole("listitem").filter({ hasText: "Month(7)" }), "Covered by others");
});

test("what the agent wrote stays text in every view, with nothing invisible, at a phone's width", async () => {
  const guard = travelGuard();
  const nasty = `<img src=x onerror=alert(1)>\u202egnp\u0007\u200b\ufe0f\u3164${"W".repeat(150)}`;
  await guard.grant("ann", `read Wallet:Card(${JSON.stringify(`${nasty}!`)})`, { thread: nasty });
  await ran(guard, nasty, {}, "ann", nasty);
  await ran(guard, "get_card", { card: nasty, [nasty]: [nasty] }, "ann", nasty);
  const { page } = await seat(guard, {}, { viewport: { width: 360, height: 700 } });

  const landmarks = {
    Requests: "Allow once",
    Grants: "1 grant",
    Audit: "no signature",
    Rules: "Now in state",
  };
  for (const [view, landmark] of Object.entries(landmarks)) {
    await visit(page, view);
    await sees(page, landmark);
    const text = await page.locator("#app").textContent();
    expect(text, view).toContain("<img src=x");
    expect(text, view).toContain("\\u202e");
    expect(text?.replaceAll("\n", ""), view).not.toMatch(/[\p{C}\p{DI}]/u);
    expect(await page.locator("img").count(), view).toBe(0);
    expect(await page.evaluate("document.documentElement.scrollWidth"), view).toBe(360);
  }
});

test("a very long request is folded, and cannot be allowed until it is shown", async () => {
  const guard = travelGuard();
  const args = { card: "visa", note: `${"\n".repeat(500)}the end` };
  await ran(guard, "get_card", args);
  const { page } = await seat(guard);
  await sees(page, "This request is very long");
  expect(await page.getByRole("button", { name: "Allow once" }).isDisabled()).toBe(true);
  await press(page, "Show it");
  await sees(page, "the end");
  await press(page, "Allow once");
  await sees(page, "Allowed once by maria.");
  expect(await ran(guard, "get_card", args)).toBe(true);
});

test("rules follow the agent as it works and can be reset", async () => {
  const grants = ["read Wallet:Card(?)", "create Flights:Flight(?)", "send Mail:To(?)"];
  const guard = travelGuard({ grants });
  const { page } = await seat(guard);
  await visit(page, "Rules");
  await sees(page, "Now in state 0.");
  await ran(guard, "get_card", { card: "visa" });
  await ran(guard, "book_flight", { flight: "TP204", price: 389 });
  await sees(page, "Now in state 1.");
  await sees(page, "389 of 1000");

  const reset = page.getByRole("button", { name: "Reset…" });
  await reset.press("Enter");
  await page.getByRole("dialog").press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(await page.locator(":focus").innerText()).toBe("Reset…");
  expect(await ran(guard, "send_mail", { to: "bob@work.test" })).toBe(false);
  await reset.click();
  await confirm(page, "Reset");
  await sees(page, "Now in state 0.");
  expect(await ran(guard, "send_mail", { to: "bob@work.test" })).toBe(true);
});

test("shadow mode is confirmed first, and brings a banner", async () => {
  const guard = travelGuard({ modes: ["ask", "shadow"] });
  const { page } = await seat(guard, { roles: ["manager"] });
  const mode = page.getByRole("combobox", { name: "Mode" });
  await mode.waitFor();
  expect(await mode.getByRole("option").allTextContents()).toEqual(["ask", "shadow"]);
  await mode.selectOption("shadow");
  expect(await guard.mode("ann")).toBe("ask");
  await confirm(page, "Change the mode");
  await sees(page.getByRole("alert"), "is in shadow mode");
  expect(await guard.mode("ann")).toBe("shadow");
});

test("a search of the audit log goes on by itself until it finds an old entry", async () => {
  const guard = travelGuard();
  await ran(guard, "list_events", { from: "2026-07-01", to: "2026-07-31" });
  await guard.grant(
    "ann",
    Array.from({ length: SEARCHED + 100 }, (_, at) => `read Wallet:Card(${at})`),
  );
  const { page } = await seat(guard);
  await visit(page, "Audit");
  await press(page, "Older");
  await expect.poll(() => page.getByRole("listitem").count(), { timeout: 30_000 }).toBe(100);
  await page.keyboard.press("/");
  await page.keyboard.type("july");
  await sees(page, "Not granted: read July 2026 in Calendar.");
  await page.getByRole("radio", { name: "allowed" }).check();
  await sees(page, "No entry matches");
});

test("the token leaves the address and outlives a reload, and the page says what is wrong without it", async () => {
  const { server, page } = await seat(travelGuard());
  await sees(page, "Nothing is waiting");
  expect(page.url()).not.toContain("token");
  await page.reload();
  await sees(page, "Nothing is waiting");
  await sees(await open(page.url()), "with its token");
  await server.close();
  await sees(page, "The server cannot be reached. What you see may be out of date.");
});

test("the theme follows the system until it is switched", async () => {
  const { page } = await seat(travelGuard(), {}, { colorScheme: "dark" });
  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  const dark = await background();
  await press(page, "Use the light theme");
  await expect.poll(background, { timeout: 30_000 }).not.toBe(dark);
});

test.each(["/admin/agents", "/admin/agents/", "/api/permissions"])("it works mounted at %s", async (path) => {
  const guard = travelGuard();
  const dashboard = createDashboard(guard, {
    authenticate: ({ headers }) =>
      headers.get("cookie") === "user=ann" ? { id: "ann", principals: ["ann"] } : null,
  });
  const server = serve({
    hostname: "127.0.0.1",
    port: 0,
    overrideGlobalObjects: false,
    fetch: (request) =>
      new URL(request.url).pathname.startsWith(path)
        ? dashboard(request)
        : new Response("Signed in.", { headers: { "set-cookie": "user=ann" } }),
  });
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  for (const principal of ["ann", "bob"]) await ran(guard, "get_card", { card: "visa" }, principal);

  const page = await open(origin);
  await page.goto(origin + path);
  await press(page, "Always");
  await sees(page, "Nothing is waiting");
  expect(await guard.grants("ann")).toMatchObject([{ permission: "read Wallet:Card(visa)", by: "ann" }]);
  expect(await guard.requests("bob")).toHaveLength(1);
});
