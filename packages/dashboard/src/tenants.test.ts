import { type Guard, memoryStore } from "@ac4a/core";
import { expect, test } from "vitest";
import { createRoutes } from "./routes.ts";
import { clientOf, MARIA } from "./test/client.ts";
import { quietLog } from "./test/quiet-log.ts";
import { capOf, managerOf, memberOf, tenantsGuard } from "./test/tenants.ts";
import type { Viewer } from "./viewer.ts";
import type { AnswerInput, Api } from "./wire.ts";

const ACME = { principal: "acme", kind: "org" };
const [AMY, GUS] = [managerOf("acme", "amy"), managerOf("globex", "gus")];

async function answerAs(guard: Guard, viewer: Viewer, answer: AnswerInput): Promise<number> {
  const [{ id = "" } = {}] = await guard.requests("ann");
  return (await clientOf(guard, viewer).send("POST answer", { principal: "ann", id, answer })).status;
}

test("no route shows or changes anything of another tenant's", async () => {
  const guard = tenantsGuard();
  const ann = memberOf(guard, "acme", "ann");
  const grant = await guard.grant({ org: "acme" }, "read Shop:Org(acme)::Order(2)");
  await ann("refund", { amount: 400 });
  await ann("view");
  const [{ id = "" } = {}] = await guard.requests("ann");
  const ofGroup = {
    "GET ending": { principal: "ann", id },
    "POST answer": { principal: "ann", id, answer: "deny" },
    "GET grants": ACME,
    "POST grants": { ...ACME, permissions: ["read Shop:Org(acme)::Order(3)"] },
    "POST revoke": { ...ACME, id: grant.id },
    "POST revoke-covered": ACME,
    "GET audit": ACME,
    "GET rules": ACME,
    "POST reset": { ...ACME, rule: "cap" },
  } satisfies { [Name in keyof Api]?: object };
  const ofPrincipal = {
    "GET denials": {},
    "POST lift": { id },
    "POST propose": { words: "all" },
    "GET mode": {},
    "POST mode": { mode: "skip" },
  };
  const ofNobody = {
    "GET session": {},
    "GET requests": {},
    "GET doubts": {},
    "POST end-doubts": {},
    "GET trees": {},
    "POST check": { text: "" },
  };
  expect(Object.keys({ ...ofGroup, ...ofPrincipal, ...ofNobody }).sort()).toEqual(
    [...createRoutes(guard).keys()].sort(),
  );
  const journals = () => Promise.all([guard.audit("ann"), guard.audit({ org: "acme" })]);
  const before = await journals();

  for (const viewer of [GUS, { ...GUS, mayGrant: undefined }, { ...GUS, principals: ["acme"] }]) {
    const { send } = clientOf(guard, viewer);
    for (const [name, input] of Object.entries(ofGroup))
      expect((await send(name, input)).status, name).toBe(403);
    for (const [name, input] of Object.entries({ ...ofGroup, ...ofPrincipal }))
      expect((await send(name, { ...input, principal: "ann", kind: undefined })).status, name).toBe(403);
  }
  for (const [name, input] of Object.entries(ofNobody))
    expect(await (await clientOf(guard, GUS).send(name, input)).text(), name).not.toMatch(/acme|\bann\b/);
  expect(await journals()).toEqual(before);

  const { send, call } = clientOf(guard, AMY);
  for (const [name, input] of Object.entries(ofGroup))
    expect((await send(name, input)).status, name).toBe(200);
  expect(await call("GET ending", { principal: "ann", id })).toEqual({ word: "deny", by: "amy" });
});

test("of someone who works for two tenants, each sees only its own requests", async () => {
  const guard = tenantsGuard();
  for (const org of ["acme", "globex"]) await memberOf(guard, org, "ann")("view");
  for (const viewer of [GUS, { ...GUS, principals: ["ann"] }]) {
    expect(await clientOf(guard, viewer).call("GET requests", {})).toMatchObject({
      total: 1,
      requests: [{ groups: { org: "globex" } }],
    });
  }
  const unbounded = { ...AMY, mayGrant: undefined };
  expect([
    await answerAs(guard, unbounded, "always"),
    await answerAs(guard, unbounded, { grant: ["read Shop:Org(?)"] }),
  ]).toEqual([403, 403]);
  expect([await guard.grants("ann"), await answerAs(guard, unbounded, "thread")]).toEqual([[], 200]);
});

test("mayGrant bounds grants, answers, edits and modes", async () => {
  const guard = tenantsGuard({ modes: ["ask", "yolo", "shadow"] });
  const pry = () => memberOf(guard, "acme", "ann")("view", { org: "globex" });
  const amy = { ...AMY, principals: ["ann"] };
  const { send, call } = clientOf(guard, amy);
  await pry();
  expect((await call("GET requests", {})).requests[0]?.obstacles.once).toContain("beyond what you may grant");
  const wide = ["read Shop:Org(acme)", "read Shop:Org(?)"];
  for (const answer of ["once", "thread", "always", { grant: wide }, { grant: wide, thread: true }] as const)
    expect(await answerAs(guard, amy, answer)).toBe(403);
  for (const holder of [ACME, { principal: "ann" }])
    expect((await send("POST grants", { ...holder, permissions: wide })).status).toBe(403);
  for (const mode of ["yolo", "shadow"])
    expect((await send("POST mode", { principal: "ann", mode })).status).toBe(403);
  expect([await pry(), await guard.grants("ann"), await guard.grants({ org: "acme" })]).toEqual([
    false,
    [],
    [],
  ]);
  expect([await answerAs(guard, MARIA, "once"), await pry()]).toEqual([200, true]);
});

test("where only a rule asks, mayGrant bounds all that the call needs", async () => {
  const guard = tenantsGuard();
  const refund = () => memberOf(guard, "acme", "ann")("refund", { org: "globex", amount: 501 });
  await refund();
  expect([await answerAs(guard, AMY, "once"), await refund()]).toEqual([403, false]);
  expect([await answerAs(guard, { ...AMY, mayGrant: "refund Shop:Org(?)" }, "once"), await refund()]).toEqual(
    [200, true],
  );
});

test("a manager cannot approve their own request under a rule by another, nor reset their way past it", async () => {
  const guard = tenantsGuard({ policy: capOf("24h").replace("per org", "per principal") });
  const refund = () => memberOf(guard, "acme", "ann")("refund", { amount: 501 });
  const ann = { ...managerOf("acme", "Ann"), principals: ["ann"] };
  const { call } = clientOf(guard, ann);
  await refund();
  expect((await call("GET requests", {})).requests).toMatchObject([
    { byAnother: true, obstacles: { once: expect.stringContaining("your own") } },
  ]);
  await expect(call("POST reset", { principal: "ann", rule: "cap" })).rejects.toThrow(
    "403 This takes another manager",
  );
  expect([await answerAs(guard, ann, "once"), await refund()]).toEqual([403, false]);
  expect([await answerAs(guard, AMY, "once"), await refund()]).toEqual([200, true]);
});

test.each([
  ["has spent from it", "amy"],
  ["only waits under it", "bob"],
])("a manager who %s cannot reset a group's rule by another", async (_, spender) => {
  const guard = tenantsGuard();
  const refund = (principal: string) => memberOf(guard, "acme", principal)("refund", { amount: 400 });
  const resetAs = async (viewer: Viewer) =>
    (await clientOf(guard, viewer).send("POST reset", { ...ACME, rule: "cap" })).status;
  await refund(spender);
  if (spender !== "amy") await refund("amy");
  expect([await resetAs(AMY), await refund("amy")]).toEqual([403, false]);
  expect([await resetAs(managerOf("acme", "max")), await refund("amy")]).toEqual([200, true]);
});

test.each([
  ["org", AMY],
  ["org", { ...AMY, mayGrant: undefined }],
  ["org", { ...MARIA, mayGrant: AMY.mayGrant }],
  ["principal", { ...AMY, principals: ["ann"] }],
])("only an operator resets a cap per %s that names no role (%#)", async (scope, viewer) => {
  const policy = `rule cap per ${scope}: forbid call refund when sum $a of call refund(amount: $a) within 24h > 500`;
  const guard = tenantsGuard({ policy });
  const holder = scope === "org" ? ACME : { principal: "ann" };
  const refund = () => memberOf(guard, "acme", "ann")("refund", { amount: 400 });
  async function resetAs(who: Viewer) {
    const { call, send } = clientOf(guard, who);
    const isOffered = (await call("GET rules", holder)).rules[0]?.canReset;
    return [isOffered, (await send("POST reset", { ...holder, rule: "cap" })).status, await refund()];
  }
  await refund();
  expect(await resetAs(viewer)).toEqual([false, 403, false]);
  expect(await resetAs(MARIA)).toEqual([true, 200, true]);
});

test("a manager cannot wipe a cap that names no role by ending its doubt", async () => {
  let now = Date.parse("2026-06-30T12:00Z");
  const store = memoryStore();
  const guardOf = (window: string) =>
    tenantsGuard({
      store,
      clock: () => now,
      policy: `rule cap per org: forbid call refund when count call refund within ${window} > 5`,
    });
  const refund = (guard: Guard) => memberOf(guard, "acme", "ann")("refund");
  const before = guardOf("24h");
  await refund(before);
  await before.prune({ before: ++now });
  const guard = guardOf("48h");
  const endAs = (viewer: Viewer) => clientOf(guard, viewer).call("POST end-doubts", {});
  expect([await refund(guard), await endAs(AMY), await refund(guard)]).toEqual([false, { resets: 0 }, false]);
  expect([await endAs(MARIA), await refund(guard)]).toEqual([{ resets: 1 }, true]);
});

test("a group's budget and audit show its members' steps", async () => {
  const guard = tenantsGuard();
  for (const principal of ["ann", "bob"]) await memberOf(guard, "acme", principal)("refund", { amount: 200 });
  const { call } = clientOf(guard, AMY);
  expect((await call("GET rules", ACME)).rules).toMatchObject([
    {
      inDoubt: false,
      standing: { armed: "partly" },
      meters: [{ total: "400", limit: "context.cap", varies: true }],
    },
  ]);
  const titles = (await call("GET audit", ACME)).entries.map(({ title }) => title);
  expect(titles).toEqual(expect.arrayContaining(["ann: refund", "bob: refund"]));
  expect((await clientOf(guard).call("GET rules", { principal: "ann" })).rules).toEqual([]);
});

test("a viewer sees and ends the doubts of all that they manage, and of nobody else", async () => {
  let now = Date.parse("2026-06-30T12:00Z");
  const shared = { store: memoryStore(), clock: () => now };
  const refunds = (guard: Guard) =>
    Promise.all(
      ["acme", "globex", "initech"].map((org) =>
        memberOf(guard, org, `${org}-clerk`)("refund", { amount: 1 }),
      ),
    );
  const before = tenantsGuard(shared);
  await refunds(before);
  await before.prune({ before: ++now });
  const guard = tenantsGuard({ ...shared, policy: capOf("48h") });
  expect(await refunds(guard)).toEqual([false, false, false]);
  const { call } = clientOf(guard, AMY);
  expect((await call("GET doubts", {})).doubts).toMatchObject([
    { ...ACME, words: expect.stringContaining("edited") },
  ]);
  expect((await call("GET rules", ACME)).rules[0]?.doubt).toContain("edited");
  expect(await clientOf(guard).call("POST end-doubts", {})).toEqual({ resets: 0 });
  await call("POST end-doubts", {});
  expect(await refunds(guard)).toEqual([true, false, false]);
  await clientOf(guard, { ...MARIA, roles: ["manager"] }).call("POST end-doubts", {});
  expect(await refunds(guard)).toEqual([true, true, true]);
});

test.each([
  { principals: "all" },
  { groups: "acme" },
  { groups: [{ org: undefined }] },
  { groups: [{}] },
  { mayGrant: null },
])("a viewer with %j is a mistake, and manages nothing", async (slip) => {
  quietLog();
  expect((await clientOf(tenantsGuard(), { ...AMY, ...slip } as never).send("GET grants", ACME)).status).toBe(
    500,
  );
});
