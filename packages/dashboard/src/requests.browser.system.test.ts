import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { confirm, press, sees, visit } from "./test/chromium.ts";
import { held, withOperators } from "./test/operator.ts";
import { ran, travelGuard } from "./test/travel.ts";

const { seat } = withOperators();
const principals = ["ann", "bob"];
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };

async function twoRequests(options?: Parameters<typeof travelGuard>[0]) {
  let now = 0;
  const guard = travelGuard({ clock: () => now++, ...options });
  for (const principal of principals) await ran(guard, "get_card", { card: "visa" }, principal);
  return guard;
}

const cardOf = (page: Page, principal: string) => page.getByRole("article", { name: `for ${principal}` });

/** Where a button is, once it can be pressed. */
async function centreOf(card: Locator, name: string): Promise<[number, number]> {
  const button = card.getByRole("button", { name, exact: true });
  await button.click({ trial: true });
  const { x = 0, y = 0, width = 0, height = 0 } = (await button.boundingBox()) ?? {};
  return [x + width / 2, y + height / 2];
}

/** Comes back when all that a click has set off has reached the server. */
async function settle(page: Page): Promise<void> {
  await visit(page, "Audit");
  await sees(page, "get_card");
}

test("a card that another operator answers stays under the pointer, and says who answered and how", async () => {
  const guard = await twoRequests();
  const [{ page }, joe] = [await seat(guard, { principals }), await seat(guard, { id: "joe", principals })];
  const point = await centreOf(cardOf(page, "ann"), "Always");
  const bobs = await cardOf(page, "bob").boundingBox();
  await press(cardOf(joe.page, "ann"), "Allow once");
  await sees(joe.page, 'Allowed once: ann may read card "visa" in Wallet.');
  await sees(cardOf(page, "ann"), "Allowed once by joe.");
  expect(await cardOf(page, "bob").boundingBox()).toEqual(bobs);
  await page.mouse.click(...point);
  await settle(page);
  expect(await guard.requests("bob")).toHaveLength(1);
});

test("two taps in one place answer one request", async () => {
  const guard = await twoRequests();
  const { page } = await seat(guard, { principals }, PHONE);
  const point = await centreOf(cardOf(page, "ann"), "Always");
  await page.touchscreen.tap(...point);
  await sees(page, "Allowed from now on by maria.");
  await page.touchscreen.tap(...point);
  await settle(page);
  expect([await held(guard), await held(guard, "bob")]).toEqual([["read Wallet:Card(visa)"], []]);
});

test("a card that has just moved takes no click, until a moment has passed", async () => {
  const guard = await twoRequests();
  const { page } = await seat(guard, { principals });
  await page.clock.install({ time: 0 });
  await page.reload();
  const point = await centreOf(cardOf(page, "ann"), "Always");
  await press(cardOf(page, "ann"), "Refuse");
  await sees(page, "Refused by maria.");
  await page.getByRole("button", { name: "Clear ended" }).click({ trial: true });
  await page.clock.pauseAt(86_400_000);
  await press(page, "Clear ended");
  await cardOf(page, "ann").waitFor({ state: "detached" });
  await page.mouse.click(...point);
  await page.clock.resume();
  await expect.poll(() => centreOf(cardOf(page, "bob"), "Always"), { timeout: 60_000 }).toEqual(point);
  expect(await held(guard, "bob")).toEqual([]);
  await press(cardOf(page, "bob"), "Always");
  await sees(page, "Allowed from now on by maria.");
});

test("an open Edit dialog stays when its request ends, and says how", async () => {
  const guard = await twoRequests();
  const { page } = await seat(guard);
  await press(page, "Edit…");
  await page.getByLabel("Uses").fill("3");
  await guard.answer(
    "ann",
    (await guard.requests("ann"))[0]?.id ?? "",
    { deny: "Not today." },
    { by: { id: "joe" } },
  );
  await sees(page.getByRole("dialog"), "Refused by joe: Not today.");
  expect(await page.getByLabel("Uses").inputValue()).toBe("3");
  expect(await page.getByRole("button", { name: "Grant", exact: true }).isDisabled()).toBe(true);
});

test("cards that are covered, withdrawn or expired say so", async () => {
  let now = 0;
  const guard = await twoRequests({ clock: () => now, askable: "all" });
  const chat = guard.thread("cy", "chat");
  await chat.ask("get_card", { card: "visa" }, { pause: "1" });
  const { page } = await seat(guard, { principals: "all" });
  await cardOf(page, "bob").waitFor();
  await chat.withdraw();
  await sees(cardOf(page, "cy"), "Withdrawn, with no answer.");
  await guard.grant("ann", "read Wallet:Card(?)", { by: "joe" });
  await sees(cardOf(page, "ann"), "Covered by a later grant or mode, from joe.");
  now = 8 * 86_400_000;
  await sees(cardOf(page, "bob"), "Expired, with no answer.");
});

test("a refusal gives the model its reason, and holds until it is lifted", async () => {
  const guard = await twoRequests();
  const { page } = await seat(guard);
  await press(page, "Say why not…");
  await page.getByLabel("The reason").fill("Use the company card.");
  await confirm(page, "Refuse");
  const attempt = guard.thread("ann", "trip-1").run("get_card", { card: "visa" }, () => "ran");
  await expect(attempt).rejects.toThrow("Use the company card.");
  expect(await guard.requests("ann")).toEqual([]);

  await visit(page, "Refusals");
  await sees(page, "Refused by maria: Use the company card.");
  await press(page, "Lift…");
  await confirm(page, "Lift");
  await sees(page, "No refusal holds");
  expect(await ran(guard, "get_card", { card: "visa" })).toBe(false);
  await visit(page, "Requests");
  await press(page, "Allow once");
  await sees(page, "Allowed once by maria.");
  expect(await ran(guard, "get_card", { card: "visa" })).toBe(true);
});

test("the header over several principals' cards names none of them, and each yolo is shown", async () => {
  const guard = await twoRequests({ modes: ["ask", "yolo"] });
  await guard.setMode("bob", "yolo");
  const { page } = await seat(guard, { principals });
  await sees(page.getByRole("alert"), "bob is in yolo mode.");
  expect(await page.getByRole("combobox").count()).toBe(0);
});
