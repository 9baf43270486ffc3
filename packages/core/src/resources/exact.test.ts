import * as fc from "fast-check";
import { expect, test } from "vitest";
import { addExact, compareExact, type Exact, printExact, toExact } from "./exact.ts";
import { mutated } from "./test/mutation.ts";

const SCALE = 30;

/** The decimal as a count of 10^-30. */
function scaled(text: string): bigint {
  const [whole, fraction = ""] = text.split(".");
  return BigInt(whole + fraction.padEnd(SCALE, "0"));
}

const decimals = fc.oneof(
  fc.stringMatching(/^[+-]?\d{1,3}(\.\d{1,3})?$/),
  fc.stringMatching(/^-?\d{14,25}(\.\d{1,5})?$/),
  fc.stringMatching(/^-?0\.(3|0)0{13,18}\d$/),
  fc.stringMatching(/^900719925474099\d$/),
);
const read = (text: string) => toExact(text) as Exact;

test("decimals compare, add and print as whole counts of a small unit do", () => {
  const property = fc.property(decimals, decimals, (a, b) => {
    expect(compareExact(read(a), read(b))).toBe(Math.sign(Number(scaled(a) - scaled(b))));
    expect(read(a) === read(b)).toBe(scaled(a) === scaled(b));
    expect(scaled(printExact(addExact(read(a), read(b))))).toBe(scaled(a) + scaled(b));
    expect(read(a.includes(".") ? `${a}0000000000000000` : `${a}.0`)).toBe(read(a));
  });
  return fc.assert(property, { numRuns: 2_000 });
});

test("every finite number prints without an exponent and reads back as itself", () => {
  const property = fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (number) => {
    expect(toExact(printExact(toExact(number) as Exact))).toBe(number + 0);
  });
  return fc.assert(property, { numRuns: 2_000 });
});

test("damaged digits are read only if they are still a plain decimal", () => {
  const property = fc.property(mutated(decimals), (text) => {
    const value = toExact(text);
    expect(value !== undefined).toBe(/^[+-]?(\d+|\d*\.\d+)$/.test(text));
    if (value !== undefined) expect(toExact(printExact(value))).toBe(value);
  });
  return fc.assert(property, { numRuns: 2_000 });
});

test.each([Number.NaN, Infinity, "1e3", "0x10", "", " 1", "١", true, null, [[1]], {}])(
  "%j is no number",
  (value) => {
    expect(toExact(value)).toBeUndefined();
  },
);
