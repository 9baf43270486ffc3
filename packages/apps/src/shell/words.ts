import type { ParsedScript, Word, WordPart } from "unbash";
import { escapeWildcards } from "../files/wildcards.ts";
import { BARE, fixed, type Term, TILDE, UNKNOWN } from "./term.ts";

/** Hears of what a word does beyond standing for text. */
export interface WordReader {
  /** A command substitution. Returns its output, if that is known. */
  script(script: ParsedScript, isQuoted: boolean): string | undefined;
  /** The word may assign a variable, run what is not seen, or mean different things to different shells. */
  doubt(): void;
}

const QUOTED = /\\\n|\\.|'[^']*'|"(?:[^"\\]|\\.)*"/gs;
/** A length, a default or a trimmed end. The other operators can assign, or evaluate a variable's text. */
const READS_ONLY = /^\$\{#?\w+(?:\[\d\])?(?:(?::?[-+]|[#%])(?:[\w ./*:,@%#+=~-]|\$\w)*)?\}$/;
const CONSTANT_SUM = /^\$\(\([\d +*/%-]+\)\)$/;
/** The fields through which a node of the syntax tree holds others. */
const CHILDREN =
  "parts operation operand index pattern replacement offset length expression left right test consequent alternate operands value elements initialize update".split(
    " ",
  );

/** How much is known of a part: its text, its text but for wildcards, that it is harmless, or nothing. */
const [FIXED, PATTERN, HARMLESS, DOUBTFUL] = [0, 1, 2, 3];

export function readWord(word: Word, reader: WordReader): Term {
  const { text } = word;
  if (BARE.test(text) && !TILDE.test(text)) return { value: text, text };
  const printed = printedBy(word, reader);
  if (printed) return printed;
  const known = readParts(word.parts, reader);
  const bare = text.replace(QUOTED, (found) => (found === "\\\n" ? "" : "_"));
  // To a shell an unusual space is a letter, but a tool that trims the line would run another command.
  const isOdd = /[^\S \t\n]|\\$/.test(bare);
  if (isOdd) reader.doubt();
  if (isOdd || known === DOUBTFUL) return UNKNOWN;
  if (known === HARMLESS) return { value: undefined, text };
  return known === FIXED && !expands(bare)
    ? fixed(word.value)
    : { value: undefined, text, pattern: patternOf(text) };
}

/** A word that is one substitution in quotes, as a commit's message often is. */
function printedBy({ parts, text }: Word, reader: WordReader): Term | undefined {
  const [whole] = parts?.length === 1 ? parts : [];
  const [only] = whole?.type === "DoubleQuoted" && whole.parts.length === 1 ? whole.parts : [];
  if (only?.type !== "CommandExpansion" || !only.script || !/^\$\((?!\()/.test(only.text)) return undefined;
  const output = reader.script(only.script, true);
  return output === undefined ? { value: undefined, text } : fixed(output.replace(/(?<!\n)\n+$/, ""));
}

/** Whether a tilde, a pattern or braces stand outside quotes. Shells differ over the finer points of these. */
function expands(bare: string): boolean {
  const braced = bare.includes("{") ? bare.slice(bare.indexOf("{"), bare.lastIndexOf("}")) : "";
  return TILDE.test(bare) || /[*?]|\[./s.test(bare) || /,|\.\./.test(braced);
}

function patternOf(text: string): string {
  return text.replace(QUOTED, (found) => {
    if (found[0] === "\\") return found === "\\\n" ? "" : escapeWildcards(found.slice(1));
    const inside = found.slice(1, -1);
    return escapeWildcards(found[0] === "'" ? inside : inside.replace(/\\([$`"\\])|\\\n/g, "$1"));
  });
}

export function readParts(parts: readonly WordPart[] | undefined, reader: WordReader): number {
  let known = FIXED;
  for (const part of parts ?? []) known = Math.max(known, readPart(part, reader));
  return known;
}

/** Only kinds that are known to run nothing unseen are free of doubt. */
function readPart(part: WordPart, reader: WordReader): number {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
      return FIXED;
    case "DoubleQuoted":
      return readParts(part.parts, reader);
    case "SimpleExpansion":
      return HARMLESS;
    case "Glob":
    case "BraceExpansion":
      return Math.max(PATTERN, readParts(part.parts, reader));
    case "ParameterExpansion":
      if (READS_ONLY.test(part.text)) return HARMLESS;
      break;
    case "AnsiCQuoted":
      // sh and bash end the quotes at different places.
      if (!part.text.includes("\\'")) return HARMLESS;
      break;
    case "CommandExpansion":
    case "ProcessSubstitution":
      if (!part.script || !/^[$<>]\((?!\()|^`[^\\]*$/.test(part.text)) break;
      reader.script(part.script, false);
      return HARMLESS;
    case "ArithmeticExpansion":
      if (CONSTANT_SUM.test(part.text)) return HARMLESS;
  }
  readDoubtful(part, reader);
  return DOUBTFUL;
}

/** Syntax that is not followed. The commands in its substitutions are still found, for rules to meet. */
export function readDoubtful(node: object, reader: WordReader): void {
  reader.doubt();
  const ahead: unknown[] = [node];
  for (const each of ahead as Record<string, unknown>[]) {
    if (each.script) reader.script(each.script as ParsedScript, false);
    for (const field of CHILDREN) {
      for (const child of [each[field]].flat()) if (child && typeof child === "object") ahead.push(child);
    }
  }
}
