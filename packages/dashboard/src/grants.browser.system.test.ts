import { expect, test } from "vitest";
import { confirm, press, sees, visit } from "./test/chromium.ts";
import { catchNext, held, newGrant, withOperators } from "./test/operator.ts";
import { ran, travelGuard } from "./test/travel.ts";

const { seat } = withOperators();
const LINES = "Permissions, one a line";

test("a calendar takes two dates, and grants every day between them", async () => {
  const guard = travelGuard();
  const { page } = await seat(guard);
  await newGrant(page, "Browse");
  await page.getByLabel("From").fill("2026-06-10");
  await page.getByLabel("To", { exact: true }).fill("2026-06-01");
  await sees(page, "The last day is before the first.");
  await page.getByLabel("To", { exact: true }).fill("2026-07-20");
  await sees(page, "May read day 10 to 30 of June 2026");
  await confirm(page, "Grant");
  const read = (day: string) => ran(guard, "list_events", { from: `2026-${day}`, to: `2026-${day}` });
  expect([await read("06-09"), await read("06-25"), await read("07-20"), await read("07-21")]).toEqual([
    false,
    true,
    true,
    false,
  ]);
});

test("Enter in a field grants nothing, and days that repeat are said to", async () => {
  const guard = travelGuard();
  const { page } = await seat(guard);
  await newGrant(page, "Browse");
  for (const [node, value] of Object.entries({ Year: "2026", Month: "June..July", Day: "10..20" })) {
    await press(page, node);
    await page.getByLabel(node, { exact: true }).fill(value);
    await page.getByRole("button", { name: "Grant", exact: true }).click({ trial: true });
    await page.getByLabel(node, { exact: true }).press("Enter");
  }
  await sees(page, "day 10 to 20 of each month from June to July");
  expect(await held(guard)).toEqual([]);
});

test("two lines share their one use, and the preview shows every limit", async () => {
  const guard = travelGuard({ clock: () => Date.UTC(2026, 5, 1, 12) });
  const { page } = await seat(guard, {}, { timezoneId: "Asia/Tokyo" });
  await newGrant(page, "Type");
  await page.getByLabel(LINES).fill("create Flights:Flight(A)\ncreate Flights:Flight(B)");
  const preview = page.getByRole("region", { name: "What will be stored" });
  await page.getByLabel("Expires in").fill("99999999 days");
  await sees(page, "That is after the year 9999.");
  await page.getByLabel("Expires in").fill("Never");
  await sees(preview, "Never expires");
  await page.getByLabel("Expires in").fill("an hour");
  await page.getByLabel("Uses").fill("1");
  await page.getByLabel("Only in thread").fill("trip-1");
  for (const limit of ["1 use", "Until Jun 1, 2026, 22:00", "Only in thread trip-1"])
    await sees(preview, limit);
  await confirm(page, "Grant");
  const book = (flight: string) => ran(guard, "book_flight", { flight, price: 1 });
  expect([await book("B"), await book("A")]).toEqual([true, false]);
});

test("lines that cannot share their uses are granted only once the total is agreed", async () => {
  const guard = travelGuard();
  const { page } = await seat(guard);
  await newGrant(page, "Type");
  await page.getByLabel(LINES).fill("create Flights:Flight(A)\nread Wallet:Card(visa)");
  await page.getByLabel("Uses").fill("1");
  await sees(page, "1 use each");
  expect(await page.getByRole("button", { name: "Grant", exact: true }).isDisabled()).toBe(true);
  await page.getByRole("checkbox", { name: "2 uses in all" }).check();
  await confirm(page, "Grant");
  expect(await held(guard)).toHaveLength(2);
});

test("granting again after a lost reply stores nothing more, even if the use has been taken", async () => {
  const guard = travelGuard();
  const { page } = await seat(guard);
  await newGrant(page, "Type");
  await page.getByLabel(LINES).fill("read Wallet:Card(visa)");
  await page.getByLabel("Uses").fill("1");
  const { caught } = await catchNext(page, "POST", "grants");
  await press(page, "Grant");
  await (await caught).fetch();
  await (await caught).abort();
  await sees(page, "It may have been done all the same.");
  expect(await ran(guard, "get_card", { card: "visa" })).toBe(true);
  await confirm(page, "Grant");
  expect(await ran(guard, "get_card", { card: "visa" })).toBe(false);
});

test("an open Revoke dialog takes back its promise when the covering grant goes", async () => {
  const guard = travelGuard();
  const [wide] = await guard.grant("ann", ["read Wallet:Card(?)", "read Wallet:Card(visa)"]);
  const { page } = await seat(guard);
  await visit(page, "Grants");
  await press(page, "Revoke read Wallet:Card(visa)");
  await sees(page, "the agent keeps this access");
  await guard.revoke("ann", wide?.id ?? "");
  await sees(page, "The agent cannot use it from its next call on.");
});

test("covered grants are revoked together, and a search ignores part of an id", async () => {
  const guard = travelGuard();
  const [wide] = await guard.grant(
    "ann",
    ["?", "visa", "amex"].map((card) => `read Wallet:Card(${card})`),
  );
  const { page } = await seat(guard);
  await visit(page, "Grants");
  await press(page, "Revoke all covered…");
  await confirm(page, "Revoke");
  expect(await held(guard)).toEqual(["read Wallet:Card(?)"]);
  await page.getByRole("searchbox").fill(wide?.id.slice(0, 8) ?? "");
  await sees(page, "No grant matches");
});

test("plain words bring their limits, and a proposal goes when the words change", async () => {
  const grants = [
    { permissions: "read Wallet:Card(visa)", expiresIn: "1h" },
    { permissions: "create Flights:Flight(?)", uses: 1 },
  ];
  const guard = travelGuard({ infer: async () => ({ grants }), clock: () => 0 });
  const { page } = await seat(guard);
  await newGrant(page, "Plain words");
  const preview = page.getByRole("region", { name: "What will be stored" });
  await page.getByLabel("What may the agent do?").fill("My visa for an hour, and book once");
  await press(page, "Propose");
  await preview.waitFor();
  await page.getByLabel("What may the agent do?").press("!");
  await preview.waitFor({ state: "detached" });

  await press(page, "Propose");
  await press(page, "Grant");
  await sees(page, 'Granted: ann may read card "visa"');
  await page.getByRole("radio", { name: "1 use" }).check();
  await confirm(page, "Grant");
  const terms = (await guard.grants("ann")).map(({ permission, uses, expiresAt }) => [
    permission,
    uses,
    expiresAt,
  ]);
  expect(terms.sort()).toEqual([
    ["create Flights:Flight(?)", 1, undefined],
    ["read Wallet:Card(visa)", undefined, 3_600_000],
  ]);
});
