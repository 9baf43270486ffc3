import { expect, test } from "vitest";
import { type Keeper, LeaseDesk, RuleTable, type Standing } from "../guard/lease-desk.ts";
import { createGuard, defineApp, memoryStore, text } from "../index.ts";

const Disk = defineApp("Disk", { actions: ["read"], resources: { File: text() } });
const HOUR = 3_600_000;
const POLICY = "rule quiet: forbid call send when seen read Disk:File(key)";
const tools = { send: [], other: [], read: "read Disk:File($name)" };

/** A thread whose one rule is leased to a keeper in memory, and the same thread on other servers. */
async function leased(leasedPolicy = POLICY, beforePause = (_readKey: () => void) => {}) {
  const store = memoryStore();
  const time = { now: Date.UTC(2026, 0, 1) };
  const server = (policy = leasedPolicy) =>
    createGuard({ apps: [Disk], store, tools, policy, clock: () => time.now, grants: "read Disk:File(?)" });
  const guard = server();
  const thread = guard.thread("ann", "t");
  const desk = new LeaseDesk(thread, "shell");
  const tables = desk.rules.map((rule) => new RuleTable(rule));
  let held: readonly Standing[] = [];
  const keeper: Keeper = {
    host: "box",
    put: (standings) => (held = standings),
    look: () => held,
    swap(_, next) {
      held = next;
      return true;
    },
    async pause() {
      beforePause(readKey);
      return () => {};
    },
    abort: (cause) => expect.fail(String(cause)),
  };
  const readKey = () => {
    const state = tables[0]?.reactionTo(Disk.read.File("key")).first?.[held[0]?.state ?? 0]?.next ?? 0;
    held = [{ state, ages: [] }];
  };
  const take = (from = desk) => from.lease("thread", tables, keeper);
  return {
    guard,
    thread,
    time,
    server,
    keeper,
    take,
    readKey,
    state: () => held[0]?.state,
    lease: await take(),
  };
}

test("a step that the keeper took binds calls at once, and stays after the lease", async () => {
  const { thread, server, lease, readKey } = await leased();
  expect((await thread.check("send")).allowed).toBe(true);
  readKey();
  expect((await thread.check("send")).rules).toEqual(["quiet"]);
  await lease.close();
  expect((await server().thread("ann", "t").check("send")).reason).toContain("Rule quiet forbids it");
});

test("the keeper has a call's step before its tool starts", async () => {
  const { thread, state } = await leased();
  expect(await thread.run("read", { name: "notes" }, state)).toBe(0);
  expect(await thread.run("read", { name: "key" }, state)).toBe(1);
});

test("a call that loses a race with the keeper leaves only a refusal", async () => {
  const once = "rule once per thread: forbid read Disk:File(key) when count read Disk:File(key) > 1";
  const { guard, thread } = await leased(once, (readKey) => readKey());
  await expect(thread.run("read", { name: "key" }, () => expect.fail("It ran."))).rejects.toThrow(
    "Rule once",
  );
  expect((await guard.audit("ann")).entries.map(({ kind }) => kind)).toEqual(["lease", "refusal"]);
});

test("a lease that is never closed keeps its rule in doubt on other servers, until a reset", async () => {
  const { server, take } = await leased();
  const guard = server();
  const thread = guard.thread("ann", "t");
  const allowed = () =>
    Promise.all(["send", "other"].map(async (tool) => (await thread.check(tool)).allowed));
  expect(await allowed()).toEqual([false, true]);
  expect((await thread.rules())[0]?.inDoubt).toBe(true);
  await expect(take(new LeaseDesk(thread, "shell"))).rejects.toThrow("holds the history of rule quiet");
  await guard.resetRule("ann", "quiet");
  expect(await allowed()).toEqual([true, true]);
});

test("a dead host's lease ends once its commands are known to be gone, and its doubt with the window", async () => {
  const { server, time, take } = await leased(`${POLICY} within 1h`);
  const guard = server();
  const thread = guard.thread("ann", "t");
  const desk = new LeaseDesk(thread, "shell");
  const standing = async () => [
    (await thread.check("send")).allowed,
    ...(await guard.doubts()).map(({ cause }) => cause),
  ];
  time.now += 2 * HOUR;
  await desk.endDead((host) => host !== "box");
  expect(await standing()).toEqual([false, "leased"]);
  await desk.endDead((host) => host === "box");
  time.now += HOUR;
  expect(await standing()).toEqual([false, "interrupted"]);
  time.now++;
  expect(await standing()).toEqual([true]);
  await (await take(desk)).close();
});

test("a dead host's rule without a window stays in doubt until a reset", async () => {
  const { server, time } = await leased();
  const guard = server();
  const thread = guard.thread("ann", "t");
  await new LeaseDesk(thread, "shell").endDead(() => true);
  time.now += 10_000 * HOUR;
  expect((await thread.check("send")).rules).toEqual(["quiet"]);
  await guard.resetRule("ann", "quiet");
  expect((await thread.check("send")).allowed).toBe(true);
});

test("a guard never takes its own lease for dead", async () => {
  const { guard, thread, readKey } = await leased();
  await new LeaseDesk(thread, "shell").endDead(() => true);
  expect([await guard.doubts(), (await thread.check("send")).allowed]).toEqual([[], true]);
  readKey();
  expect((await thread.check("send")).rules).toEqual(["quiet"]);
});

test("a lease whose keeper cannot take the state is closed, and leaves no doubt", async () => {
  const { server, keeper, take, lease } = await leased();
  await lease.close();
  keeper.put = () => {
    throw new Error("No room.");
  };
  await expect(take()).rejects.toThrow("No room.");
  expect(
    await server()
      .thread("ann", "t")
      .run("send", {}, () => "sent"),
  ).toBe("sent");
});

test("a rule that is edited after a command ran is in doubt, since the journal lacks the command's steps", async () => {
  const { server, lease } = await leased();
  await lease.close();
  const thread = server(POLICY.replace("key", "key|token")).thread("ann", "t");
  expect((await thread.check("send")).reason).toContain("lacks some of its history");
});

test("only an app's own actions can be observable", () => {
  const options = { actions: ["read"], observable: ["raed"], resources: { File: text() } };
  expect(() => defineApp("Disk", options)).toThrow("some of its actions");
});
