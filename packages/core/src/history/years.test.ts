import { expect, test } from "vitest";
import { memoryStore } from "../index.ts";
import { randomBelow } from "../policy/test/policy-text.ts";
import { expectSteady, liveTwoYears } from "./test/years.ts";

/** The long run is AC4A_YEARS_RUNS=100. */
const RUNS = Number(process.env.AC4A_YEARS_RUNS ?? 1);

test.each([
  { state: "small", batch: 4 },
  { state: "read key by key", batch: 240 },
])(
  "over two years the guard never allows more than the reference, agrees again, and stops growing: state $state",
  async ({ state, batch }) => {
    const below = randomBelow();
    for (let run = 0; run < RUNS; run++) {
      const lived = await liveTwoYears(memoryStore(), below, batch);
      expectSteady(lived);
      expect(lived.met.readsByKey > 0).toBe(state !== "small");
    }
  },
  RUNS * 120_000,
);
