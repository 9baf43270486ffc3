import { printExact, toExact } from "./exact.ts";

// An API may or may not tell two spellings apart. Each function here gives one text for all that could be the same.
// Only a rule's restricting side may use them: a grant or an excuse holds for its own spelling alone.

const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cc}]/gu;
const NOT_PLAIN = /[^!-~]/;
const NUMERIC = /^[+-]?\.?\d/;
const OTHER_NOTATION = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)e[+-]?\d+$|^0[xob][\da-f]+$/i;
const GROUPED = /^[+-]?\d{1,3}(?:[,_ ]\d{3})+(?:\.\d+)?$/;
const UUID = /^(?:urn:uuid:|\{)?([\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12})\}?$/i;
const DAY = /^\d{4}([-/])\d\d?\1\d\d?$/;
const INSTANT = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)$/i;

/** Without the differences that a reader does not see: how accents are stored, kinds of space, quote and dash. */
export function plainCharacters(text: string): string {
  if (!NOT_PLAIN.test(text)) return text;
  const seen = text.replace(/[^\S\ufeff]/g, " ").replace(INVISIBLE, "");
  return seen
    .normalize("NFKC")
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/ +/g, " ")
    .trim();
}

/** Also with a number in its shortest form: `007`, `7.0`, `+7` and `7e0` are `7`. A UUID, a day and an instant have one form too. */
export function plainName(text: string): string {
  const plain = plainCharacters(text);
  const name = UUID.exec(plain)?.[1]?.replaceAll("-", "").toLowerCase() ?? plain;
  if (!NUMERIC.test(name)) return name;
  if (DAY.test(name)) return name.replace(/[-/](\d+)/g, (_, part) => `-${part.padStart(2, "0")}`);
  if (INSTANT.test(name)) return new Date(name).toJSON() ?? name;
  const digits = GROUPED.test(name) ? name.replace(/[,_ ]/g, "") : name.replace(/^([+-]?)0+(?=\d)/, "$1");
  const rounded = OTHER_NOTATION.test(digits) ? Number(digits) : Number.NaN;
  const number = toExact(
    Math.abs(rounded) <= Number.MAX_SAFE_INTEGER ? rounded : digits.replace(/\.0*$/, ""),
  );
  return number === undefined ? name : printExact(number);
}

/** Also in one letter case, for a value of which no node says whether case matters. */
export function plainValue(text: string): string {
  const name = plainName(text);
  return NOT_PLAIN.test(name)
    ? name.toLowerCase().toUpperCase().toLowerCase().normalize()
    : name.toLowerCase();
}
