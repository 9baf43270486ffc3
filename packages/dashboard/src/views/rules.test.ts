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
      { picture: expect.any(String), meters: [{ total: "0.3", bound: "1000" }] },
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
  expect(rules).toMatchObject([{ picture: expect.stringContaining("41 states"), meters: [{ bound: "40" }] }]);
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
