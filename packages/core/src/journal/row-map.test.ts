import { expect, test } from "vitest";
import { randomBelow } from "../policy/test/policy-text.ts";
import { RowMap } from "./row-map.ts";

test("a row map holds what a Map does, as it fills and empties", () => {
  const below = randomBelow();
  const [rows, plain] = [new RowMap<number>(), new Map<string, number>()];
  for (const setsInTen of [9, 5, 1, 8, 0]) {
    for (let step = 0; step < 3_000; step++) {
      const key = String(below(300));
      const sets = below(10) < setsInTen;
      for (const map of [rows, plain]) sets ? map.set(key, step) : map.delete(key);
      expect([rows.size, rows.get(key)]).toEqual([plain.size, plain.get(key)]);
    }
    expect([...rows.keys()].sort()).toEqual([...plain.keys()].sort());
    expect([...rows.values()].sort()).toEqual([...plain.values()].sort());
  }
});
