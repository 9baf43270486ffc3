import * as fc from "fast-check";
import { expect, test } from "vitest";
import { cut } from "./cut.ts";

test("a cut keeps as many whole characters as fit, from either end", () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "é", "🎉") });
  return fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 20 }), (text, length) => {
      const [start, end] = [cut(text, length), cut(text, -length)];
      expect([text.startsWith(start), text.endsWith(end)]).toEqual([true, true]);
      for (const kept of [start, end]) {
        expect(kept).not.toMatch(/\p{Surrogate}/u);
        expect(kept.length).toBeLessThanOrEqual(length);
        expect(kept.length).toBeGreaterThanOrEqual(Math.min(text.length, length - 1));
      }
    }),
  );
});
