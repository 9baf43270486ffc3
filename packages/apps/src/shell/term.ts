import type { Walk } from "../files/path-value.ts";

/** A word of a command. */
export interface Term {
  /** What the program receives, unless the shell works that out when it runs. */
  readonly value: string | undefined;
  /** The same for every way to quote a fixed word. */
  readonly text: string;
  /** For a word that only wildcards, braces or `~` keep from being fixed. What is quoted in it is escaped. */
  readonly pattern?: string | undefined;
  /** For a word that stands for the paths that `find` gives. */
  readonly found?: Found | undefined;
  /** It is one of several matches of a pattern, whose order depends on the locale. */
  readonly isAmongOthers?: boolean;
}

export interface Found {
  readonly roots: readonly Term[];
  readonly walk: Walk;
  /** Tests the last name of a path. */
  readonly fits: (name: string) => boolean;
  readonly onlyFiles: boolean;
}

export const TILDE = /^~|[=:]~/;
export const BARE = /^[\p{L}\p{N}_@%+=:,./~^-]+$/u;
/** Cannot be split into several words when it is expanded. */
const ONE_WORD = /^"[^"@]*"$/;
/** `$?` and its like, which are always numbers. */
export const NUMBER = /^("?)\$[?!#$]\1$/;

/** Stands for a word of which nothing is known. */
export const UNKNOWN: Term = { value: undefined, text: "$_" };

export function quoted(value: string): string {
  return `'${value.replaceAll("'", "'\\''")}'`;
}

export function fixed(value: string): Term {
  return { value, text: BARE.test(value) && !TILDE.test(value) ? value : quoted(value) };
}

/** The text that a shell is given when these words are joined with spaces. */
export function joined(terms: readonly Term[]): Term {
  const values = terms.map(({ value }) => value);
  return values.includes(undefined) ? UNKNOWN : fixed(values.join(" "));
}

/** Reads a term's text back. Of a word that is not fixed, only the text is known. */
export function termOf(text: string): Term {
  if (BARE.test(text)) return { value: TILDE.test(text) ? undefined : text, text };
  const value = text.slice(1, -1).replaceAll("'\\''", "'");
  return { value: quoted(value) === text ? value : undefined, text };
}

/** Whether the shell may make several words of it. */
export function maySplit({ value, text, found }: Term): boolean {
  if (value !== undefined) return false;
  return (
    Boolean(found) ||
    (/[$`]/.test(text) && !ONE_WORD.test(text) && !NUMBER.test(text) && !/^[<>]\(/.test(text))
  );
}

/** Of a word that is not fixed. `*.o` counts as a file's name. */
export function mayBeOption(term: Term): boolean {
  if (term.found || NUMBER.test(term.text)) return false;
  return maySplit(term) || !/^["']?[\p{L}\p{N}%/ .~_]|^[<>]\(|^\*+[./]/u.test(term.text);
}
