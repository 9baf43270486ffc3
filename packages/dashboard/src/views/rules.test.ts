import type { Guard } from "@ac4a/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { clientOf } from "../test/client.ts";
import { ran, travelGuard } from "../test/travel.ts";

const principal = "ann";
const grants = ["read Wallet:Card(?)", "create Flights:Flight(?)"];

test("an automaton shows its thread's state, and a budget what all threads have spent", async () => {
  const guard = travelGuard({ grants });
  const { call } = clientOf(guard);
  await ran(guard, "book_flight", { flight: "A", price: 0.1 }, principal, "a");
  await ran(guard, "book_flight", { flight: "B", price: 0.2 }, principal, "b");
  await ran(guard, "get_card", { card: "visa" }, principal, "b");

  expect(await call("GET rules", { principal })).toMatchObject({
    thread: "b",
    threads: ["b", "a"],
    rules: [
      {
        state: 1,
        picture: {
          arrows: [
            { from: 0, to: 1, fires: false, lines: ["read Wallet:Card(?)"] },
            { from: 1, to: 1, fires: true },
          ],
        },
      },
      { picture: expect.any(String), meters: [{ total: "0.3", limit: "1000" }] },
    ],
  });
  expect((await call("GET rules", { principal, thread: "a" })).rules[0]?.state).toBe(0);
});

test("a window's state goes back when its time is up", async () => {
  let now = 0;
  const policy = "rule fresh: forbid call book_flight unless seen call get_card within 1h";
  const guard = travelGuard({ grants, policy, clock: () => now });
  const state = async () => (await clientOf(guard).call("GET rules", { principal })).rules[0]?.state;
  await ran(guard, "get_card", { card: "visa" });
  expect(await state()).toBe(1);
  now = 3_600_001;
  expect(await state()).toBe(0);
});

test("a large automaton is not drawn, and looking at the rules records nothing", async () => {
  const guard = travelGuard({
    policy: "rule cap per thread: forbid call get_card when count call get_card > 40",
  });
  const { rules } = await clientOf(guard).call("GET rules", { principal });
  expect(rules).toMatchObject([{ picture: expect.stringContaining("41 states"), meters: [{ limit: "40" }] }]);
  expect(await guard.principals()).toEqual([]);
});

test.each([
  ["forbid", 1],
  ["alert", 0],
])("the arrow of a step that fires %s leads where the thread then is", async (effect, to) => {
  const policy = `rule r: ${effect} call book_flight when seen call get_card since call book_flight`;
  const guard = travelGuard({ grants, policy });
  await ran(guard, "get_card", { card: "visa" });
  await ran(guard, "book_flight", { flight: "A", price: 1 });
  expect((await clientOf(guard).call("GET rules", { principal })).rules).toMatchObject([
    { state: to, picture: { arrows: [{ fires: false }, { from: 1, to, fires: true }] } },
  ]);
});

test.each<[string, string[], string | RegExp, string?]>([
  ["forbid call send_mail", [], "Always armed: every such step is refused."],
  ["ask call send_mail when seen call get_card", [], "Not armed."],
  [
    "ask call send_mail when seen call get_card",
    ["get_card"],
    "Armed by get_card on Jan 1, 1970, 09:00, until the thread ends or the rule is reset: the next such step needs approval.",
  ],
  [
    "forbid call send_mail when seen call get_card since call book_flight",
    ["get_card"],
    /until there is a call of book_flight:/,
  ],
  ["forbid call send_mail unless seen call get_card within 1h", [], "Armed: the next such step is refused."],
  [
    "forbid call send_mail unless seen call get_card within 1h",
    ["get_card"],
    /^Disarmed by get_card .* until Jan 1, 1970, 10:00\.$/,
  ],
  [
    "forbid call book_flight(flight: $f) unless seen call get_card(card: $f)",
    ["get_card"],
    /^Disarmed for f "x" by get_card .* Armed for any other:/,
  ],
  ["forbid call get_card when count call get_card >= 3", ["get_card"], "Not armed.", "1 of 2, 1 left"],
  [
    "forbid call get_card when count call get_card within 1h >= 2",
    ["get_card"],
    /^Armed .* 10:00 at least:/,
    "1 of 1, nothing left",
  ],
  ["forbid call get_card unless count call get_card <= 2", ["get_card"], "Not armed.", "1 of 2, 1 left"],
  [
    "forbid call send_mail when count call get_card >= 3",
    ["get_card", "get_card"],
    "Not armed.",
    "2 of 3, 1 left",
  ],
  ["forbid call send_mail unless count call get_card >= 2", ["get_card"], /^Armed:/, "1 of 2, 1 short"],
  [
    "forbid call book_flight when sum $p of call book_flight(price: $p) >= 1",
    ["book_flight"],
    "It depends on the call.",
    "0.3 of 1, less than 0.7 left",
  ],
])("%s, after %j, says how it stands", async (rule, calls, standing, meter) => {
  const guard = travelGuard({ grants, policy: `rule r per thread: ${rule}`, clock: () => 0 });
  for (const tool of calls) await ran(guard, tool, { card: "x", flight: "x", price: 0.3 });
  const [view] = (await clientOf(guard).call("GET rules", { principal, zone: "Asia/Tokyo" })).rules;
  expect(view?.standing.sentences.join(" ")).toMatch(standing);
  expect(view?.meters.map(({ total, limit, words }) => `${total} of ${limit}, ${words}`)[0]).toBe(meter);
});

test("a rule that is said to be armed fires, and one that is said not to be does not", () => {
  const tool = fc.constantFrom("get_card", "book_flight");
  const window = fc.constantFrom("", " within 2s");
  const atom = fc.oneof(
    fc.tuple(tool, window).map(([tool, window]) => `seen call ${tool}${window}`),
    fc
      .tuple(tool, window, fc.constantFrom("<", "<=", ">", ">="), fc.integer({ min: 1, max: 3 }))
      .map(([tool, window, compare, bound]) => `count call ${tool}${window} ${compare} ${bound}`),
  );
  const condition = fc.tuple(
    fc.constantFrom("when", "unless"),
    atom,
    fc.constantFrom("and", "or", "and not"),
    atom,
  );
  return fc.assert(
    fc.asyncProperty(condition, fc.array(tool, { maxLength: 5 }), async (words, calls) => {
      let now = 0;
      const policy = `rule r per thread: forbid call get_card ${words.join(" ")}`;
      const guard = travelGuard({ grants, policy, clock: () => now });
      for (const tool of [...calls, "get_card"]) {
        now += 1_000;
        const { rules } = await clientOf(guard).call("GET rules", { principal, thread: "trip-1" });
        const passed = await ran(guard, tool, { card: "x", flight: "x", price: 1 });
        if (tool === "get_card") expect(rules[0]?.standing.armed).toBe(passed ? "no" : "yes");
      }
    }),
    { numRuns: 100 },
  );
});

async function totalsOf(guard: Guard) {
  const { rules } = await clientOf(guard).call("GET rules", { principal });
  const { listed = [], others } = rules[0]?.meters[0]?.perValue ?? {};
  return [...listed.map(({ label, total }) => `${label}: ${total}`), others];
}

test("a budget for each value shows the ten fullest, as the rule reads them", async () => {
  let now = 0;
  const policy = `rule cap per principal: forbid call book_flight(flight: $f)
    when sum $x of call book_flight(flight: $f, price: $x) within 1h > 100`;
  const guard = travelGuard({ grants, policy, clock: () => now });
  const book = (flight: string, price: number) => ran(guard, "book_flight", { flight, price });
  for (let price = 1; price <= 11; price++) await book(`F${price}`, price);
  now = 1_800_000;
  for (const price of [60.1, 0.2]) await book('a"b', price);
  const nine = Array.from({ length: 9 }, (_, at) => `$f = "F${11 - at}": ${11 - at}`);
  expect(await totalsOf(guard)).toEqual(['$f = "a\\"b": 60.3', ...nine, 2]);
  now = 3_600_001;
  expect(await totalsOf(guard)).toEqual(['$f = "a\\"b": 60.3', 0]);
  expect([await book('a"b', 39.8), await book('a"b', 39.7)]).toEqual([false, true]);
});

test("an address's meter counts what may have gone to it, and starts again with its since", async () => {
  const policy = `rule cap per thread: forbid send Mail:To($t)
    when count send Mail:To($t) since call get_card(card: $t) > 3`;
  const guard = travelGuard({ grants: [...grants, "send Mail:To(?)"], policy });
  for (const to of ["ann@ok.test", "Ann@OK.test", "bob@ok.test", "ann+news@ok.test"]) {
    await ran(guard, "send_mail", { to });
  }
  const [ann, unsure] = ['$t = "ann@ok.test": 3', "A value that is not kept in full: 1"];
  expect(await totalsOf(guard)).toEqual([ann, '$t = "bob@ok.test": 1', unsure, 0]);
  expect(await ran(guard, "send_mail", { to: "ann@ok.test" })).toBe(false);
  await ran(guard, "get_card", { card: "bob@ok.test" });
  expect(await totalsOf(guard)).toEqual([ann, unsure, 0]);
});
