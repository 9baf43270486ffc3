import { LIMITS } from "../limits.ts";

/**
 * An exact decimal. It is a `number` when the shortest text of that number is this very decimal,
 * which is nearly always, and its canonical text otherwise. So equal decimals are `===`.
 */
export type Exact = number | string;

const DECIMAL = /^([+-]?)(\d*)(?:\.(\d+))?$/;

/** Reads a finite number, a bigint, or plain decimal text such as `-12.50`. */
export function toExact(value: unknown): Exact | undefined {
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : undefined;
  if (typeof value !== "string" && typeof value !== "bigint") return undefined;
  const text = String(value);
  const match = text.length <= LIMITS.digits ? DECIMAL.exec(text) : null;
  if (!match || !(match[2] || match[3])) return undefined;
  const nearest = Number(text) + 0;
  if (text.length <= 15) return nearest;
  const fraction = match[3] ?? "";
  const canonical = printScaled(BigInt(`${match[1]}${match[2]}${fraction}`), fraction.length);
  if (canonical.length > LIMITS.digits) return undefined;
  return Number.isFinite(nearest) && printExact(nearest) === canonical ? nearest : canonical;
}

export function printExact(value: Exact): string {
  const text = String(value);
  if (!text.includes("e")) return text;
  const [mantissa = "", exponent] = text.split("e");
  const [digits, scale] = scaled(mantissa);
  const shift = Number(exponent) - scale;
  return shift >= 0 ? String(digits * 10n ** BigInt(shift)) : printScaled(digits, -shift);
}

/** Negative, zero or positive. The infinities, which stand for open ends, are allowed. */
export function compareExact(a: Exact, b: Exact): number {
  if (typeof a === "number" && typeof b === "number") return a < b ? -1 : a > b ? 1 : 0;
  if (a === Infinity || b === -Infinity) return 1;
  if (a === -Infinity || b === Infinity) return -1;
  const [x, y] = aligned(a, b);
  return x < y ? -1 : x > y ? 1 : 0;
}

export function addExact(a: Exact, b: Exact): Exact {
  if (a === Infinity || a === -Infinity) return a;
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) {
    const sum = (a as number) + (b as number);
    if (Number.isSafeInteger(sum)) return sum;
  }
  const [x, y, scale] = aligned(a, b);
  const text = printScaled(x + y, scale);
  return toExact(text) ?? text;
}

export function isWhole(value: Exact): boolean {
  return typeof value === "number" ? Number.isInteger(value) : !value.includes(".");
}

function scaled(text: string): [digits: bigint, scale: number] {
  const [whole, fraction = ""] = text.split(".");
  return [BigInt(whole + fraction), fraction.length];
}

function aligned(a: Exact, b: Exact): [a: bigint, b: bigint, scale: number] {
  const [x, xScale] = scaled(printExact(a));
  const [y, yScale] = scaled(printExact(b));
  const scale = Math.max(xScale, yScale);
  return [x * 10n ** BigInt(scale - xScale), y * 10n ** BigInt(scale - yScale), scale];
}

function printScaled(digits: bigint, scale: number): string {
  const text = String(digits < 0n ? -digits : digits).padStart(scale + 1, "0");
  const point = text.length - scale;
  const fraction = text.slice(point).replace(/0+$/, "");
  return `${digits < 0n ? "-" : ""}${text.slice(0, point)}${fraction && `.${fraction}`}`;
}
