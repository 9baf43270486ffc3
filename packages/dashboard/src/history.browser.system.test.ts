import { expect, test } from "vitest";
import { sees, visit } from "./test/chromium.ts";
import { withOperators } from "./test/operator.ts";
import { ran, travelGuard } from "./test/travel.ts";

const { seat } = withOperators();
const NOON = Date.UTC(2026, 5, 1, 12);
const TOKYO = { timezoneId: "Asia/Tokyo" };

test("the audit log says what happened, in the viewer's own time", async () => {
  const guard = travelGuard({ clock: () => NOON, grants: "create Flights:Flight(?)" });
  await guard.grant("ann", "read Wallet:Card(visa)", { uses: 1, expiresIn: "1h" });
  await ran(guard, "get_card", { card: "visa" });
  for (const price of [700, 450]) await ran(guard, "book_flight", { flight: "A", price });
  await guard.answer(
    "ann",
    (await guard.requests("ann"))[0]?.id ?? "",
    { deny: "Too dear." },
    { by: { id: "joe" } },
  );
  const { page } = await seat(guard, {}, TOKYO);
  await visit(page, "Audit");
  for (const words of [
    "21:00:00",
    "Uses: 1. Until Jun 1, 2026, 22:00.",
    'Granted at the time: read card "visa" in Wallet.',
    "This call's 450 would bring the total to 1150, against a bound of 1000.",
    "The request to call book_flight was refused by joe",
    "The reason: Too dear.",
  ])
    await sees(page, words);
});

test("refused includes calls that lacked a grant, and filters outlive a click and a reload", async () => {
  const guard = travelGuard({ clock: () => NOON, grants: "send Mail:To(?)" });
  for (const thread of ["a", "b"]) await ran(guard, "get_card", { card: "visa" }, "ann", thread);
  await ran(guard, "send_mail", { to: "visa@work.test" }, "ann", "a");
  const { page } = await seat(guard);
  await visit(page, "Audit");
  await page.getByRole("radio", { name: "refused" }).check();
  await page.getByRole("searchbox").fill("visa");
  await page.getByLabel("From").fill("2026-05-01");
  await page.getByRole("link", { name: "a", exact: true }).first().click();
  await sees(page, "Only thread a");
  await page.reload();
  await sees(page, 'Not granted: read card "visa"');
  expect(await page.getByRole("listitem").count()).toBe(1);
  expect(await page.getByRole("searchbox").inputValue()).toBe("visa");
  expect(await page.getByLabel("From").inputValue()).toBe("2026-05-01");
});

test("each rule says whether it is armed, by what and until when", async () => {
  const policy = `
    rule cool_down per principal: forbid call deploy(service: $service) when seen done call deploy(service: $service) within 10m
    rule four_eyes per principal: forbid call approve_bill(id: $bill) when seen call enter_bill(id: $bill)
    rule thrice per thread: forbid call enter_bill when count call enter_bill >= 3`;
  const guard = travelGuard({
    policy,
    clock: () => NOON,
    tools: { deploy: [], enter_bill: [], approve_bill: [] },
  });
  await ran(guard, "deploy", { service: "api" });
  for (const id of ["b1", "b2"]) await ran(guard, "enter_bill", { id });
  const { page } = await seat(guard, {}, TOKYO);
  await visit(page, "Rules");
  const rule = (name: string) => page.getByRole("article", { name });
  await sees(
    rule("cool_down"),
    'Armed for service "api" by deploy on Jun 1, 2026, 21:00, until Jun 1, 2026, 21:10',
  );
  await sees(rule("cool_down"), "Not armed for any other.");
  await sees(rule("four_eyes"), /Armed for bill "b2" by enter_bill .* until the rule is reset/);
  await sees(rule("thrice"), "2 of 2, nothing left");
  expect(await ran(guard, "enter_bill", { id: "b3" })).toBe(false);
});

test("Rules stays on its thread while another is active, and says when a thread does not exist", async () => {
  const guard = travelGuard({ grants: ["read Wallet:Card(?)", "create Flights:Flight(?)"] });
  await ran(guard, "get_card", { card: "visa" }, "ann", "a");
  const { page } = await seat(guard);
  await visit(page, "Rules");
  await page.waitForURL(/thread=a$/);
  await ran(guard, "book_flight", { flight: "A", price: 389 }, "ann", "b");
  await sees(page, "389 of 1000");
  expect(await page.getByRole("combobox", { name: "Thread" }).inputValue()).toBe("a");
  await page.goto(`${page.url()}a`);
  await sees(page.getByRole("alert"), "has no thread aa");
});

test("a mistyped principal does not look like one with nothing to show", async () => {
  const guard = travelGuard();
  await guard.grant("ann", "read Wallet:Card(visa)");
  const { page } = await seat(guard, { principals: "all" });
  await sees(page, "Nothing is waiting");
  await page.goto(new URL("#/grants?principal=anne", page.url()).href);
  await sees(page, "Nothing is on record for anne yet.");
});
