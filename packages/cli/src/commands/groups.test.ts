import { createGuard, type GuardOptions } from "@ac4a/core";
import { expect, it } from "vitest";
import { office } from "../test/office.ts";

const ACME = ["--group", "org", "acme"];
const groups = { org: ({ principal }: { principal: string }) => (principal === "eve" ? "evil" : "acme") };
const cap = (scope: string, window = "24h") =>
  `rule cap per ${scope}: forbid call pay when sum $a of call pay(amount: $a) within ${window} > 100`;

it("grants to a group and revokes, apart from a principal of the same id", async () => {
  const { ac4a, json, call, guard } = office({ groups });
  await ac4a("grant", "acme", "read Office:Doc(a)");
  expect(await call("read", { id: "a" })).toBe(false);
  expect((await ac4a("requests")).out).toContain("org acme");
  expect((await ac4a("grant", ...ACME, "read Office:Doc(?)", "--uses", "5")).out).toContain(
    "Granted to org acme",
  );
  expect(await call("read", { id: "a" })).toBe(true);
  expect(await json("grants", ...ACME)).toMatchObject([{ uses: 4 }]);
  expect([await json("groups"), (await ac4a("log", ...ACME)).out]).toEqual([
    [{ org: "acme" }],
    expect.stringContaining("ann: read took a use"),
  ]);
  await ac4a("revoke", ...ACME, "--all");
  expect([await call("read", { id: "a" }), (await guard.grants("acme")).length]).toEqual([false, 1]);
  expect(await ac4a("grants", "--group", "team", "acme")).toMatchObject({
    code: 2,
    err: expect.stringContaining("org"),
  });
});

it.each([
  ["reset", "cap"],
  ["erase", "--yes"],
])("%s empties a group's budget, and says so of no misspelt group", async (command, last) => {
  const { ac4a, call } = office({ groups, policy: cap("org"), grants: "pay Office:Amount(?)" });
  await call("pay", { amount: 100 });
  expect((await ac4a(command, "--group", "org", "acne", last)).code).toBe(1);
  expect(await call("pay", { amount: 1 })).toBe(false);
  expect((await ac4a(command, ...ACME, last)).code).toBe(0);
  expect(await call("pay", { amount: 1 })).toBe(true);
});

it.each([
  ["principal", ["ann cap", "'$(x)'\\''s' cap"]],
  ["org", ["--group org acme cap", "--group org evil cap"]],
])(
  "lists the doubts of a rule per %s with the step that ends each, and ends them all",
  async (scope, steps) => {
    const { guard, options, clock } = office({ groups, policy: cap(scope), grants: "pay Office:Amount(?)" });
    const people = ["ann", "eve", "$(x)'s"];
    const pay = (on: typeof guard) =>
      Promise.all(
        people.map((each) =>
          on
            .thread(each, "t")
            .run("pay", { amount: 1 }, () => true)
            .catch(() => false),
        ),
      );
    await pay(guard);
    await guard.prune({ before: ++clock.now });
    const edited: GuardOptions = { ...options, policy: cap(scope, "48h") };
    const after = createGuard(edited as Parameters<typeof createGuard>[0]);
    const { ac4a } = office(edited);
    expect(await pay(after)).toEqual([false, false, false]);
    const { out } = await ac4a("doubts");
    for (const text of ["it was edited", "ends by itself", ...steps.map((step) => `ac4a reset ${step}`)])
      expect(out).toContain(text);
    expect((await ac4a("doubts", "cup", "--reset")).code).toBe(2);
    expect(await pay(after)).toEqual([false, false, false]);
    await ac4a("doubts", "--reset");
    expect([await pay(after), (await ac4a("doubts")).out]).toEqual([
      [true, true, true],
      "No rule is in doubt.\n",
    ]);
  },
);

it("ends one thread, once that is confirmed", async () => {
  const { ac4a, call } = office({ grants: "read Office:Doc(?)" });
  expect([(await ac4a("end-thread", "ann", "t")).code, await call("read", { id: "a" })]).toEqual([2, true]);
  expect((await ac4a("end-thread", "ann", "t", "--yes")).code).toBe(0);
  expect([await call("read", { id: "a" }), await call("read", { id: "a" }, "other")]).toEqual([false, true]);
});
