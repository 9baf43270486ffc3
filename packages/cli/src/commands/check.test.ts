import { expect, it } from "vitest";
import { office } from "../test/office.ts";

it("says what is missing or which grant allows a call, and uses nothing up", async () => {
  const { ac4a, guard } = office();
  const refused = await ac4a("check", "ann", "read", '{"id":"a:(b"}');
  expect(refused).toMatchObject({
    code: 1,
    out: expect.stringMatching(/missing +read Office:Doc\("a:\(b"\)/),
  });
  const [{ id } = { id: "" }, other] = await guard.grant(
    "ann",
    ["read Office:Doc(a)", "read Office:Doc(b)"],
    { uses: 1 },
  );
  const before = await guard.audit("ann");
  const allowed = await ac4a("check", "ann", "read", '{"id":"a"}');
  expect(allowed).toMatchObject({ code: 0, out: expect.stringContaining(id) });
  expect(allowed.out).not.toContain(other?.id);
  expect(await guard.audit("ann")).toEqual(before);
});

it("goes by the history of the given thread, and puts the rule into words", async () => {
  const { ac4a, call } = office({
    grants: ["read Office:Doc(?)", "pay Office:Amount(?)"],
    policy: "rule apart: forbid call pay when seen call read",
  });
  await call("read", { id: "a" });
  expect((await ac4a("check", "ann", "pay", '{"amount":1}')).code).toBe(0);
  const inThread = await ac4a("check", "ann", "pay", '{"amount":1}', "--thread", "t");
  expect(inThread).toMatchObject({
    code: 1,
    out: expect.stringMatching(/rule +apart: Refuse a call of pay/),
  });
});

it("checks a permission, with a context for computed grants", async () => {
  const { json } = office({
    grants: ({ context }) => (context.role === "clerk" ? "pay Office:Amount(0..5)" : []),
  });
  const asClerk = (need: string) => json("check", "ann", need, "--context", '{"role":"clerk"}');
  expect(await asClerk("pay Office:Amount(3)")).toMatchObject({ allowed: true });
  expect(await asClerk("pay Office:Amount(6)")).toMatchObject({
    allowed: false,
    missing: ["pay Office:Amount(6)"],
  });
});

it("lists the tools when it does not know one", async () => {
  expect(await office().ac4a("check", "ann", "raed")).toMatchObject({
    code: 1,
    out: expect.stringMatching(/tools +read, pay, bash/),
  });
});

it("tells arguments that are not JSON from a refusal", async () => {
  expect(await office().ac4a("check", "ann", "read", "{id:a}")).toMatchObject({ code: 2, out: "" });
});
