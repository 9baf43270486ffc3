import { opendirSync } from "node:fs";
import { entryAt } from "./locate.ts";
import { childOf } from "./path-value.ts";

const MOST_ALTERNATIVES = 256;
/** Expansion holds the event loop, so it stops early. */
const MOST_ENTRIES = 5_000;
const MOST_MATCHES = 1_000;

const ANY_RUN = 0;
const ANY_ONE = 1;

export const escapeWildcards = (text: string) => text.replace(/[\\*?[\]{},~]/g, "\\$&");
export const unescapeWildcards = (pattern: string) => pattern.replace(/\\(.)/gs, "$1");
const hasWildcard = (pattern: string) => /[*?[]/.test(pattern.replace(/\\./gs, ""));

/** Whether `mayMatch` is exact for this pattern, so that it can tell what a program leaves out. */
export const isSimple = (pattern: string) => !/[[\]{}\\?/]/.test(pattern);

/**
 * Tests one name against a shell's pattern. Programs differ over brackets, so one stands for any text.
 * The pattern comes from a model, and a regular expression could take for ever on it.
 */
export function mayMatch(pattern: string, ignoreCase = false): (name: string) => boolean {
  const fold = (text: string) => (ignoreCase ? text.toLowerCase() : text);
  const tokens = (fold(pattern).match(/\\.|\[.*\]|./gsu) ?? []).map((token) => {
    if (token === "*" || /^\[./s.test(token)) return ANY_RUN;
    return token === "?" ? ANY_ONE : unescapeWildcards(token);
  });
  // Without a locale, ? is one byte of a character.
  const loosely = tokens.map((token) => (token === ANY_ONE ? ANY_RUN : token));
  return (name) => matches(/[^\0-\x7f]/.test(name) ? loosely : tokens, [...fold(name)]);
}

function matches(tokens: readonly (string | number)[], name: readonly string[]): boolean {
  let [at, run, resume] = [0, -1, 0];
  for (let next = 0; next < name.length; ) {
    if (tokens[at] === ANY_RUN) [run, resume] = [at++, next];
    else if (tokens[at] === ANY_ONE || tokens[at] === name[next]) [at, next] = [at + 1, next + 1];
    else if (run < 0) return false;
    else [at, next] = [run + 1, ++resume];
  }
  return tokens.slice(at).every((token) => token === ANY_RUN);
}

/** `a.{ts,js}` is `a.ts` and `a.js`. Nothing for ranges, nested braces, or too many. */
export function alternativesOf(pattern: string): string[] | undefined {
  const [, before = "", list, after = ""] =
    /^((?:\\.|[^\\{])*)\{([^\\{}/]*,[^\\{}/]*)\}(.*)$/s.exec(pattern) ?? [];
  if (list === undefined) return /[{}]/.test(pattern.replace(/\\./gs, "")) ? undefined : [pattern];
  const [heads, tails] = [list.split(","), alternativesOf(after)];
  if (!tails || heads.length * tails.length > MOST_ALTERNATIVES) return undefined;
  return heads.flatMap((head) => tails.map((tail) => before + head + tail));
}

/** Tests a file's name against the last part of a search tool's glob. It passes all where it is unsure. */
export function mayMatchLastName(glob: string, ignoreCase = false): (name: string) => boolean {
  const patterns = /[!()|\s]|\[[^\]]*\//.test(glob) ? undefined : alternativesOf(glob);
  const tests = patterns?.map((each) => mayMatch(each.replace(/\/+$/, "").replace(/.*\//s, ""), ignoreCase));
  return (name) => tests?.some((test) => test(name)) ?? true;
}

/**
 * The paths that a shell in `folder` may put in a pattern's place. Nothing if that is too many.
 * `onList` hears of each folder that it lists for them.
 */
export function expand(
  folder: string,
  pattern: string,
  onList: (path: string) => void,
): string[] | undefined {
  if (!hasWildcard(pattern)) return [unescapeWildcards(pattern)];
  const absolute = (path: string) => (path[0] === "/" ? path : childOf(folder, path));
  const budget = { entries: MOST_ENTRIES };
  let paths = [""];
  for (const [at, name] of pattern.split("/").entries()) {
    const starts = paths.map((path) => (at ? `${path}/` : path));
    if (!hasWildcard(name)) paths = starts.map((start) => start + unescapeWildcards(name));
    else {
      for (const start of starts) onList(absolute(start));
      const test = mayMatch(name);
      const showsHidden = /^\\?\./.test(name);
      const fits = (entry: string) => (showsHidden || entry[0] !== ".") && test(entry);
      paths = starts.flatMap((start) =>
        namesIn(absolute(start), budget).flatMap((entry) => (fits(entry) ? start + entry : [])),
      );
    }
    if (budget.entries < 0 || paths.length > MOST_MATCHES || paths.some((path) => path.includes("\ufffd")))
      return undefined;
  }
  const found = paths.filter((path) => entryAt(absolute(path))).sort();
  return found.length ? found : [unescapeWildcards(pattern)];
}

/** With `.` and `..`, which sh gives for `.*`. */
function namesIn(path: string, budget: { entries: number }): string[] {
  if (budget.entries < 0 || !entryAt(`${path}/.`)) return [];
  const folder = opendirSync(path);
  const names = [".", ".."];
  for (let entry = folder.readSync(); entry && --budget.entries >= 0; entry = folder.readSync())
    names.push(entry.name);
  folder.closeSync();
  return names;
}
