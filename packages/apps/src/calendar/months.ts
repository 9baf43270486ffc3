const NAMES = "january february march april may june july august september october november december";

/** Full names and their usual abbreviations. */
export const MONTHS: Readonly<Record<string, number>> = Object.fromEntries([
  ...NAMES.split(" ").map((name, index) => [name, index + 1]),
  ...NAMES.split(" ").map((name, index) => [name.slice(0, 3), index + 1]),
  ["sept", 9],
]);

export function daysInMonth(year: number, month: number): number {
  if (month !== 2) return month === 4 || month === 6 || month === 9 || month === 11 ? 30 : 31;
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
}

/** A set of numbers as a spec holds it. `undefined` is `?`. */
type Ranges = readonly { readonly low: number | string; readonly high: number | string }[] | undefined;

/** The length of the longest of these months in any of these years. */
export function longestMonth(years: Ranges, months: Ranges): number {
  let longest = 0;
  for (const { low, high } of months ?? [{ low: 1, high: 1 }]) {
    for (let month = +low; month <= +high; month++) {
      longest = Math.max(longest, month === 2 && hasLeapYear(years) ? 29 : daysInMonth(1, month));
    }
  }
  return longest;
}

function hasLeapYear(years: Ranges): boolean {
  for (const { low, high } of years ?? [{ low: 0, high: 0 }]) {
    if (!Number.isSafeInteger(low) || !Number.isSafeInteger(high)) return true;
    for (let year = +low; year <= +high; year++) if (daysInMonth(year, 2) === 29) return true;
  }
  return false;
}
