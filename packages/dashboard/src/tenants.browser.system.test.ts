import { memoryStore } from "@ac4a/core";
import { expect, test } from "vitest";
import { confirm, press, sees, visit } from "./test/chromium.ts";
import { newGrant, withOperators } from "./test/operator.ts";
import { capOf, managerOf, memberOf, tenantsGuard } from "./test/tenants.ts";

const { seat } = withOperators();

test("the managers of two organisations each see and settle only their own", async () => {
  const store = memoryStore();
  const before = tenantsGuard({ store });
  await memberOf(before, "globex", "gil")("refund", { amount: 1 });
  await before.prune({ before: before.now() + 1 });
  const guard = tenantsGuard({ store, policy: capOf("48h") });
  const [ann, amy, gil] = [
    memberOf(guard, "acme", "ann"),
    memberOf(guard, "acme", "amy"),
    memberOf(guard, "globex", "gil"),
  ];
  expect([await ann("refund", { amount: 400 }), await ann("refund", { amount: 200 })]).toEqual([true, false]);
  expect([await amy("refund", { amount: 300 }), await gil("refund", { amount: 1 })]).toEqual([false, false]);
  const { page: acme } = await seat(guard, { ...managerOf("acme", "amy"), principals: [] });
  const { page: globex } = await seat(guard, { ...managerOf("globex", "gus"), principals: [] });

  const own = acme.getByRole("article", { name: "refund for amy" });
  await sees(own, "This is your own request");
  expect(await own.getByRole("button", { name: "Allow once" }).isDisabled()).toBe(true);
  await sees(globex, "In org globex");
  expect([await acme.getByRole("article").count(), await globex.getByRole("article").count()]).toEqual([
    2, 1,
  ]);
  const card = acme.getByRole("article", { name: "refund for ann" });
  await sees(card, "Someone other than ann has to approve this.");
  await press(card, "Allow once");
  await sees(card, "Allowed once by amy");
  expect(await ann("refund", { amount: 200 })).toBe(true);

  await newGrant(acme, "Type");
  await acme.getByRole("dialog").locator("textarea").fill("read Shop:Org(acme)");
  await confirm(acme, "Grant");
  expect([await ann("view"), await gil("view", { org: "acme" })]).toEqual([true, false]);
  await acme.getByRole("button", { name: /^Revoke / }).click();
  await confirm(acme, "Revoke");
  expect(await ann("view")).toBe(false);
  await visit(acme, "Rules");
  await sees(acme, "600 of context.cap");
  await visit(acme, "Audit");
  await sees(acme, "ann: refund");

  await sees(globex, "is beyond what you may grant");
  await visit(globex, "Doubts");
  await sees(globex, "cap, for org globex");
  await press(globex, "Reset…");
  await confirm(globex, "Reset");
  await sees(globex, "No rule is in doubt");
  expect(await gil("refund", { amount: 1 })).toBe(true);

  await globex.evaluate('location.hash = "#/audit?kind=org&principal=acme"');
  await sees(globex, "You may not manage this group.");
});

test("a manager who follows a link to a principal can return to their group", async () => {
  const guard = tenantsGuard();
  await guard.grant({ org: "acme" }, "read Shop:Org(acme)");
  const { page } = await seat(guard, { ...managerOf("acme", "amy"), principals: [] });

  await page.evaluate('location.hash = "#/refusals?principal=ann"');
  await sees(page, "You may not manage this principal.");
  await page.getByLabel("Kind").selectOption("org");
  await sees(page, "read Shop:Org(acme)");
  expect(await page.getByLabel("Kind").count()).toBe(0);
});

test("a group's audit says which of its members' calls it leaves out", async () => {
  const guard = tenantsGuard();
  await guard.grant({ org: "acme" }, "read Shop:Org(acme)");
  const [ann, bob] = [memberOf(guard, "acme", "ann"), memberOf(guard, "acme", "bob")];
  expect([await ann("refund", { amount: 1 }), await ann("view")]).toEqual([true, true]);
  expect(await bob("refund", { amount: 900 })).toBe(false);
  const { page } = await seat(guard, { ...managerOf("acme", "amy"), principals: [] });

  await visit(page, "Audit");
  await sees(page, "Other calls, requests and answers are in each member's own audit.");
  await sees(page, "ann: refund");
  expect(await page.getByText(/ann: view|bob: refund/).count()).toBe(0);
});
