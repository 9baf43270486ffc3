import { hash } from "node:crypto";
import type { Segmented } from "@ac4a/core";
import type { Invocation } from "./invocation.ts";
import { quoted, type Term, termOf } from "./term.ts";

const INPUT = / (<<<sha256:[\w-]{43})$/;
/** No line has one, so it marks the part that holds a program's own options, and stands between them. */
const MOVED = "\0";

/**
 * A command as segments. Harmless options before a subcommand go behind it as one segment, so that
 * `git status` covers `git -C api status`. They are printed where they were.
 */
export function commandOf(call: Invocation, exact: boolean): Segmented {
  const { terms, command, options } = call;
  const parts = terms.map(({ text }) => text);
  // Bare, such a name would read back as an assignment.
  if (terms[0]?.value?.includes("=")) parts[0] = quoted(terms[0].value);
  let doubt = exact ? terms.findIndex(({ value }) => value === undefined) : -1;
  const isHarmless = (at: number) => options[at]?.isKnown && options[at].role !== "code";
  if (command && command.at > 1 && terms.slice(0, command.at + 1).every(({ value }) => value !== undefined)) {
    if (command.options && Array.from({ length: command.options }, (_, at) => at).every(isHarmless)) {
      const moved = parts.splice(1, command.at - 1);
      parts.splice(2, 0, MOVED + moved.join(MOVED));
      if (doubt >= 0) doubt -= moved.length - 1;
    }
  }
  return { parts, exact, doubtFrom: doubt < 0 ? undefined : doubt };
}

/** The words of a command in the order in which they were written. */
export function wordsOf({ parts }: Segmented): readonly string[] {
  if (parts[2]?.[0] !== MOVED) return parts;
  return [parts[0] as string, ...parts[2].slice(1).split(MOVED), parts[1] as string, ...parts.slice(3)];
}

export function termsOf(value: Segmented): Term[] {
  return wordsOf(value).flatMap((word) => (word.startsWith("<<<") ? [] : termOf(word)));
}

/**
 * A command together with the text that is fed to it, as one more word. The text may be a whole program, so
 * "always" on `python3 <<E` must not stand for every other.
 */
export function withInput(command: Segmented, input: string): Segmented {
  return withMark(command, `<<<sha256:${hash("sha256", input, "base64url")}`);
}

/** Reads a command back that `withInput` may have marked. */
export function readMarked(text: string, read: (words: string) => Segmented): Segmented {
  const [found, mark] = INPUT.exec(text) ?? [];
  return found && mark ? withMark(read(text.slice(0, -found.length)), mark) : read(text);
}

function withMark(command: Segmented, mark: string): Segmented {
  return { ...command, parts: [...command.parts, mark] };
}
