import * as fc from "fast-check";
import { expect, test } from "vitest";
import { type Machine, minimise } from "./minimise.ts";

const machines = fc
  .tuple(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 3 }))
  .chain(([states, letters]) => {
    const table = (cell: fc.Arbitrary<number>) =>
      fc.array(fc.array(cell, { minLength: letters, maxLength: letters }), {
        minLength: states,
        maxLength: states,
      });
    return fc.record({ next: table(fc.nat(states - 1)), output: table(fc.constantFrom(0, 0, 0, 0, 1)) });
  });

/** Walks both machines in step, from these states, through every pair that a trace can reach. */
function behaveAlike(a: Machine, first: number, b: Machine, second: number): boolean {
  const pairs = new Map([[`${first} ${second}`, [first, second] as [number, number]]]);
  for (const [x, y] of pairs.values()) {
    if (String(a.output[x]) !== String(b.output[y])) return false;
    for (const [letter, to] of a.next[x]?.entries() ?? []) {
      const other = b.next[y]?.[letter] as number;
      pairs.set(`${to} ${other}`, [to, other]);
    }
  }
  return true;
}

test("two states are merged exactly if no trace tells them apart, and each behaves as before", () => {
  return fc.assert(
    fc.property(machines, (machine) => {
      const minimal = minimise(machine);
      expect(minimal.merged[0]).toBe(0);
      for (const [state, merged] of minimal.merged.entries()) {
        expect(behaveAlike(machine, state, minimal, merged)).toBe(true);
        const alike = minimal.merged.map((_, other) => behaveAlike(machine, state, machine, other));
        expect(minimal.merged.map((other) => other === merged)).toEqual(alike);
      }
    }),
    { numRuns: 500 },
  );
});
