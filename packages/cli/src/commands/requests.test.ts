import { expect, it } from "vitest";
import { office } from "../test/office.ts";

it("shows a request with its arguments, and lets the call run once", async () => {
  const { ac4a, json, call } = office();
  expect(await call("read", { id: "a" })).toBe(false);
  expect((await ac4a("requests")).out).toMatch(
    /arguments +\{"id":"a"\}\n +missing +read Office:Doc\(a\): read doc "a"/,
  );
  const [{ id }] = await json("requests", "ann");
  expect((await ac4a("answer", "ann", id, "Once")).code).toBe(0);
  expect((await ac4a("answer", "ann", id, "once")).code).toBe(1);
  expect([await call("read", { id: "a" }), await call("read", { id: "a" })]).toEqual([true, false]);
});

it("takes the role that a rule names", async () => {
  const { ac4a, json, call } = office({
    grants: "pay Office:Amount(?)",
    policy: "rule big by manager: ask call pay",
  });
  await call("pay", { amount: 5 });
  const [{ id }] = await json("requests");
  expect(await ac4a("answer", "ann", id, "once")).toMatchObject({
    code: 2,
    err: expect.stringContaining("role manager"),
  });
  expect(await call("pay", { amount: 5 })).toBe(false);
  await ac4a("answer", "ann", id, "once", "--role", "manager");
  expect(await call("pay", { amount: 5 })).toBe(true);
});

it("refuses with a reason, tells a second operator so, and lifts the refusal", async () => {
  const { ac4a, json, call } = office();
  await call("read", { id: "a" });
  const [{ id }] = await json("requests");
  expect((await ac4a("answer", "ann", id, "once", "--reason", "Why not.")).code).toBe(2);
  await ac4a("answer", "ann", id, "deny", "--reason", "Not this one.", "--as", "joe");
  expect((await ac4a("answer", "ann", id.slice(0, 6), "once")).err).toContain(
    "The request to call read was refused by joe. The reason: Not this one.",
  );
  expect((await ac4a("denials", "ann")).out).toMatch(/refused by joe.*Doc\(a\).*Not this one/s);
  expect([await call("read", { id: "a" }), await json("requests")]).toEqual([false, []]);

  expect([(await ac4a("lift", "ann", id)).code, (await ac4a("lift", "ann", id)).code]).toEqual([0, 1]);
  await call("read", { id: "a" });
  await ac4a("answer", "ann", (await json("requests"))[0].id, "once");
  expect(await call("read", { id: "a" })).toBe(true);
});

it("stores an edited grant, and refuses limits that a word would drop", async () => {
  const { ac4a, json, call, guard } = office();
  await call("read", {});
  const [{ id }] = await json("requests");
  expect((await ac4a("answer", "ann", id, "always", "--uses", "1")).code).toBe(2);
  await ac4a("answer", "ann", id, "--grant", "read Office:Doc(a)", "--uses", "1", "--thread-only");
  expect(await guard.grants("ann")).toMatchObject([
    { permission: "read Office:Doc(a)", uses: 1, thread: "t" },
  ]);
});

it("keeps what an agent wrote as text, in every command that shows it", async () => {
  const { ac4a, json, call } = office();
  const odd = "a\x1b[2J\x9b\u202e\u2028\r\nRequest 0\u{e0041}\ufe0f\u3164";
  await call("read", { id: odd, [odd]: 1 }, odd);
  await call(odd, {});
  const commands = [
    ["requests"],
    ["log", "ann"],
    ["suggest", "ann"],
    ["check", "ann", odd],
    ["grant", "ann", odd],
    [odd],
  ];
  for (const argv of commands.flatMap((each) => [each, [...each, "--json"]])) {
    const { out, err } = await ac4a(...argv);
    expect(out + err).toContain("\\u202e");
    expect((out + err).replaceAll("\n", "")).not.toMatch(/[\p{C}\p{Zl}\p{DI}]/u);
    expect(out).not.toMatch(/^Request 0\\/m);
  }
  expect((await json("requests"))[0].args.id).toBe(odd);
});
