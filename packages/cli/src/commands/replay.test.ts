import { describe, expect, it } from "vitest";
import { NOON, office } from "../test/office.ts";

const grants = ["read Office:Doc(?)", "pay Office:Amount(?)", "run Shell:Command(git)"];
const APART = "rule apart: forbid call pay when seen read Office:Doc(a)";
const CAP = "rule cap per principal: forbid call pay when sum $x of call pay(amount: $x) within 1h > 10";
const jsonLines = (...steps: object[]) => steps.map((step) => JSON.stringify(step));

describe("replaying the journal", () => {
  it("lists what a new rule would stop, and only reads the store", async () => {
    const { ac4a, file, call, guard, options } = office({ grants });
    await call("read", { id: "a" });
    await call("pay", { amount: 1 });
    await call("pay", { amount: 1 }, "other");
    await guard.audit("ann");
    const writes: string[] = [];
    for (const method of ["commit", "locked", "prune", "erase"])
      Reflect.set(options.store, method, () => writes.push(method));
    const { code, out } = await ac4a("replay", "--policy", file("p", APART), "--check");
    expect(out).toMatch(/^ann #\d +pay +allow -> forbid +apart\nReplayed 3 steps: 1 newly forbidden/);
    expect([code, writes]).toEqual([1, []]);
    expect((await ac4a("replay", "--check")).code).toBe(0);
  });

  it("lists what is no longer stopped", async () => {
    const { json, file, call } = office({ grants, policy: APART });
    await call("read", { id: "a" });
    await call("pay", { amount: 1 });
    expect((await json("replay", "-p", file("p", ""))).changes).toMatchObject([
      { was: "forbid", now: "allow", rules: ["apart"] },
    ]);
  });

  it("knows that an approved call was asked about", async () => {
    const { json, call } = office({ grants, policy: "rule r: ask call pay", onAsk: () => "once" });
    expect(await call("pay", { amount: 1 })).toBe(true);
    expect(await json("replay")).toMatchObject({ judged: 1, changes: [], firings: { r: 1 } });
  });

  it("says where a field was not kept, and gives no verdict there", async () => {
    const { ac4a, file, call } = office({ grants });
    await call("pay", { amount: 50 });
    await call("pay", { amount: 50 });
    const { out } = await ac4a("replay", "-p", file("p", CAP));
    expect(out).toContain("0 newly forbidden, 0 newly asked about, 0 no longer stopped, 2 unknown.");
    expect(out).toContain(
      "the journal lacks the field amount for pay, which rule cap reads (2 steps, first at ann #1)",
    );
  });

  it("does not take the start of a command for the whole", async () => {
    const { json, file, call } = office({ grants });
    await call("bash", { line: "git status" });
    const against = (words: string) =>
      json("replay", "-p", file("p", `rule r: forbid run Shell:Command(${words})`));
    expect(await against("git push")).toMatchObject({
      changes: [{ now: "unknown" }],
      gaps: [{ lacks: "the whole Command" }],
    });
    expect(await against("git")).toMatchObject({ changes: [{ now: "forbid" }], gaps: [] });
    expect(await against("rm")).toMatchObject({ changes: [], gaps: [] });
  });

  it("says that a journal has been pruned, or is empty", async () => {
    const { ac4a, call, guard, clock } = office({ grants, mode: "skip" });
    await call("nothing", {});
    clock.now++;
    await call("nothing", {});
    await guard.prune({ before: clock.now });
    expect((await ac4a("replay")).out).toContain("earlier entries are gone (1, first ann)");
    expect((await ac4a("replay", "--principal", "anne", "--check")).code).toBe(1);
  });
});

describe("replaying a trace", () => {
  const pay = (amount: number, time: number | string) => ({
    tool: "pay",
    args: { amount, note: "\u2028" },
    time,
  });
  const lines = jsonLines(
    pay(8, NOON),
    pay(8, "2026-06-30T12:30Z"),
    pay(2, NOON + 2e6),
    pay(8, "2026-06-30T13:01Z"),
  );

  it.each([
    [lines.join("\n"), 2],
    [`\uFEFF\r\n${lines.join("\r\n\r\n")}\r\n`, 4],
  ])("keeps windows, and does not count a forbidden call", async (content, at) => {
    const { json, file } = office({ policy: CAP });
    expect(await json("replay", file("t", content))).toMatchObject({
      judged: 4,
      changes: [{ at, now: "forbid" }],
      caveats: [],
    });
  });

  it("plays events, results and the items of results", async () => {
    const { json, file } = office({
      tools: { list: { needs: [], each: "read Office:Doc($id)" }, pay: [] },
      policy: `event ok\n${APART}\nrule first: ask call pay unless seen ok`,
    });
    const steps = [
      { tool: "pay" },
      { event: "ok" },
      { tool: "pay" },
      { tool: "list", result: [{ id: "a" }] },
      { tool: "pay" },
    ];
    const { changes } = await json("replay", file("t", jsonLines(...steps).join("\n")));
    expect(changes).toMatchObject([
      { at: 1, now: "ask" },
      { at: 5, now: "forbid" },
    ]);
  });

  it("reports calls that fit no signature, and lines with no time", async () => {
    const { ac4a, file } = office({ policy: CAP });
    const { out } = await ac4a("replay", file("t", '{"tool":"pya"}\n{"tool":"pay","args":{"amount":1}}'));
    expect(out).toContain('passed over (1, first at line 1: There is no tool named "pya".)');
    expect(out).toContain("lines with no time");
  });

  it("does not pass a trace with no call in it", async () => {
    const { ac4a, file } = office({ policy: CAP });
    expect(await ac4a("replay", file("t", "\r\n"), "--check")).toMatchObject({
      code: 2,
      err: "error: There is no call to replay in t.\n",
    });
  });

  it.each([
    ["{tool}", "expected JSON"],
    ["1", "expected a JSON object"],
    ["[", "not a list"],
    ['{"tool":"pay","arguments":{}}', 'Unknown option "arguments"'],
    ['{"tool":"pay","args":"{}"}', '"args" must be a JSON object'],
    ['{"tool":"pay","time":1782820800}', "looks like seconds"],
    ['{"tool":"pay","time":"06/30/2026"}', "Expected a time"],
  ])("stops at the line %s", async (line, message) => {
    const { ac4a, file } = office();
    const { code, out, err } = await ac4a("replay", file("t", `${lines[0]}\n${line}`));
    expect([code, out]).toEqual([2, ""]);
    expect(err).toMatch(/^error: t:2: /);
    expect(err).toContain(message);
  });
});

it("does not pass an empty store as one in which nothing changes", async () => {
  const { ac4a, call } = office();
  expect(await ac4a("replay", "--check")).toMatchObject({
    code: 2,
    err: expect.stringContaining("no journal"),
  });
  await call("read", { id: "a" });
  expect((await ac4a("replay", "--check")).code).toBe(0);
});
