import { defineApp, memoryStore, PermissionSet, text } from "@ac4a/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { clientOf } from "../test/client.ts";
import { quietLog } from "../test/quiet-log.ts";
import { ran, travelGuard } from "../test/travel.ts";

const principal = "ann";
const months = (range: string) => `read Calendar:Year(2026)::Month(${range})`;

test("flagged grants can all be revoked with no loss, and no other can", async () => {
  const month = fc.integer({ min: 1, max: 5 });
  const grant = fc.record({
    ends: fc.tuple(month, month),
    terms: fc.record(
      { uses: fc.constant(1), expiresIn: fc.constantFrom(10, 20), thread: fc.constantFrom("a", "b") },
      { requiredKeys: [] },
    ),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(grant, { maxLength: 12, size: "max" }), async (wanted) => {
      const guard = travelGuard({ clock: () => 0, policy: undefined });
      for (const { ends, terms } of wanted)
        await guard.grant(principal, months(ends.sort().join("..")), terms);
      const { grants } = await clientOf(guard).call("GET grants", { principal });
      for (const each of grants) {
        const standIns = grants.filter(
          ({ id, covered, uses, thread = each.thread, expiresAt = Infinity }) =>
            id !== each.id &&
            !covered &&
            !uses &&
            thread === each.thread &&
            expiresAt >= (each.expiresAt ?? Infinity),
        );
        expect(each.covered).toBe(
          new PermissionSet(
            guard.catalog,
            standIns.map(({ text }) => text),
          ).covers(each.text),
        );
      }
    }),
    { numRuns: 200 },
  );
});

test("grants come in pages, in the order of their trees, and can be searched by their English", async () => {
  const guard = travelGuard();
  const { call } = clientOf(guard);
  await guard.grant(
    principal,
    Array.from({ length: 150 }, (_, at) => `read Wallet:Card(c${150 - at})`),
  );
  await guard.grant(principal, [months("7"), months("6..8")]);

  const second = await call("GET grants", { principal, offset: 100 });
  expect(second).toMatchObject({ total: 152, covered: 1, offset: 100 });
  expect(second.grants).toHaveLength(52);
  expect(second.grants[1]?.path).toEqual(["Wallet", "Card(c100)"]);
  for (const filter of [{ search: " calendar  JULY " }, { only: "covered" as const }]) {
    const { grants } = await call("GET grants", { principal, offset: 100, ...filter });
    expect(grants.map(({ text }) => text)).toEqual([months("7")]);
  }
});

test("the uses that are shown follow the calls", async () => {
  const guard = travelGuard();
  const { call } = clientOf(guard);
  await guard.grant(principal, "read Wallet:Card(visa)", { uses: 2 });
  for (const left of [[2], [1], []]) {
    expect((await call("GET grants", { principal })).grants.map(({ uses }) => uses)).toEqual(left);
    await ran(guard, "get_card", { card: "visa" });
  }
});

test("a grant whose app has changed is shown as stale, and a recursive tree is sent once", async () => {
  const store = memoryStore();
  await travelGuard({ store }).grant(principal, "read Wallet:Card(visa)");
  const Folder: ReturnType<typeof text> = text({ children: () => ({ Folder }) });
  const apps = [defineApp("Drive", { actions: ["read"], resources: { Folder } })];
  const { call } = clientOf(travelGuard({ store, apps, tools: {}, policy: undefined }));
  expect((await call("GET grants", { principal })).grants[0]?.stale).toContain('Unknown app "Wallet"');
  expect((await call("GET audit", { principal })).entries[0]?.reasons).toEqual([
    "May read Wallet:Card(visa).",
  ]);
  const { nodes } = await call("GET trees", {});
  const folders = nodes.filter(({ name }) => name === "Folder");
  expect(folders.map(({ children }) => children.map((at) => nodes[at]))).toEqual([
    [folders[1]],
    [folders[1]],
  ]);
});

test("the list and its flags follow changes made on another server, for each principal", async () => {
  const store = memoryStore();
  const [{ call }, other] = [clientOf(travelGuard({ store })), travelGuard({ store })];
  const flags = async (principal: string) =>
    (await call("GET grants", { principal })).grants.map(({ text, covered }) => [text, covered]);
  await other.grant("bob", months("1"));
  await other.grant(principal, months("7"));
  const summer = await other.grant(principal, months("6..8"));
  expect(await flags(principal)).toEqual([
    [months("6..8"), false],
    [months("7"), true],
  ]);
  expect(await flags("bob")).toEqual([[months("1"), false]]);
  await other.revoke(principal, summer.id);
  await other.grant(principal, months("2"));
  expect(await flags(principal)).toEqual([
    [months("2"), false],
    [months("7"), false],
  ]);
});

test("grants are still listed when their app cannot compare them", async () => {
  const log = quietLog();
  let broken = false;
  const Drive = defineApp("Drive", {
    actions: ["read"],
    resources: { File: text() },
    difference(need, have, byTree) {
      if (broken) throw new Error("Out of order.");
      return byTree(need, have);
    },
  });
  const guard = travelGuard({ apps: [Drive], tools: {}, policy: undefined });
  await guard.grant(principal, ["read Drive:File(a)", "read Drive:File(?)"]);
  const list = () => clientOf(guard).call("GET grants", { principal });
  expect(await list()).toMatchObject({ total: 2, covered: 1, compared: true });
  broken = true;
  expect(await list()).toMatchObject({ total: 2, covered: 0, compared: false });
  expect(log).toHaveBeenCalledOnce();
});
