import { byName, createGuard, memoryStore } from "@ac4a/core";
import { expect, test } from "vitest";
import { fakeClock } from "./clock.ts";
import "./vitest.ts";

test("a grant expires when the clock is moved past it", async () => {
  const clock = fakeClock();
  const guard = createGuard({ apps: [], store: memoryStore(), tools: { ping: byName }, clock });
  await guard.grant("ann", "use Tool:Name(ping)", { expiresIn: "1h" });
  clock.advance("59 min");
  expect(await guard.thread("ann", "1").check("ping")).toBeAllowed();
  clock.advance("2m");
  expect(await guard.thread("ann", "1").check("ping")).toBeRefused({ missing: "use Tool:Name(ping)" });
});

test("it starts where it is told to, can be set back, and stays put on a duration that it cannot read", () => {
  const clock = fakeClock("2030-01-01T12:00+02:00");
  expect(clock()).toBe(Date.UTC(2030, 0, 1, 10));
  clock.set(new Date(5));
  expect(() => clock.advance("soon")).toThrow("Expected a duration");
  expect(clock()).toBe(5);
});
