import { SpecError } from "@ac4a/core";

const RUN = /(?<![\p{L}\d])[.,]\d+|\d(?:\d|[.,'’](?=\d)|\s(?=\d{3}(?!\d)))*/gu;
const GROUPED = /^(\d+|[1-9]\d{0,2}(_\d{3})+|[1-9]\d?(_\d{2})+_\d{3})?$/;
const MINUS = /[-−]([A-Z]{0,3}\p{Sc}\s?|[A-Z]{3}\s?)?$/u;
const MULTIPLIER = /^\s*(k|m|b|mn|bn|mio|mrd|thousand|million|billion)s?(?!\p{L})/iu;

const marks = new Map<string, string | undefined>();

/** The one number in a text such as `$1,234.50`, as exact decimal text. */
export function readNumber(text: string, locale: string | undefined): string {
  const [run, another] = text.matchAll(RUN);
  if (!run || another) throw new SpecError(run ? "holds several numbers" : "holds no number");
  const [before, after] = [text.slice(0, run.index), text.slice(run.index + run[0].length)];
  if (MULTIPLIER.test(after)) throw new SpecError("holds an abbreviated number");
  const mark = locale ? decimalMarkOf(locale) : guessDecimalMark(run[0]);
  const [whole = "", fraction, extra] = mark ? run[0].split(mark) : [run[0]];
  if (extra !== undefined || /\D/.test(fraction ?? "") || !GROUPED.test(whole.replace(/\D/g, "_")))
    throw new SpecError("holds a number whose digits are oddly grouped");
  const word = /\p{L}{1,4}(?=-$)/u.exec(before)?.[0];
  if (word && !Intl.supportedValuesOf("currency").includes(word))
    throw new SpecError("holds a hyphen that may be a minus. Give it a match");
  const sign = MINUS.test(before) ? "-" : "";
  return `${sign}${whole.replace(/\D/g, "") || 0}${fraction ? `.${fraction}` : ""}`;
}

function decimalMarkOf(locale: string): string | undefined {
  if (!marks.has(locale)) {
    const parts = Intl.NumberFormat(locale).formatToParts(0.5);
    marks.set(locale, parts.find(({ type }) => type === "decimal")?.value);
  }
  return marks.get(locale);
}

function guessDecimalMark(digits: string): string | undefined {
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(digits))
    throw new SpecError("holds a number that can be read in two ways. Set the site's locale");
  const last = digits.match(/[.,]/g)?.at(-1);
  return last && digits.indexOf(last) === digits.lastIndexOf(last) ? last : undefined;
}
