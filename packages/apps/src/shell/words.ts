import { type Segmented, SpecError } from "@ac4a/core";
import type { ParsedScript, Word, WordPart } from "unbash";

/** A word of a command. */
export interface Term {
  /** What the program receives, unless the shell works that out when it runs. */
  readonly value: string | undefined;
  /** The same for every way to quote a fixed word. */
  readonly text: string;
}

type OnScript = (script: ParsedScript) => void;

const TILDE = /^~|[=:]~/;
const BARE = /^[\p{L}\p{N}_@%+=:,./~^-]+$/u;
const IN_HOME = /^~(?:\/[\p{L}\p{N}_@%+,./-]*)?$/u;
const QUOTED = /\\\n|\\.|'[^']*'|"(?:[^"\\]|\\.)*"/gs;
/** A length, a default or a trimmed end. The other operators can assign, or evaluate a variable's text. */
const READS_ONLY = /^\$\{#?\w+(?:\[\d\])?(?:(?::?[-+]|[#%])(?:[\w ./*:,@%#+=~-]|\$\w)*)?\}$/;
const CONSTANT_SUM = /^\$\(\([\d +*/%-]+\)\)$/;

// No message repeats the command, which may hold a secret.
export function unclear(what: string): SpecError {
  return new SpecError(`The command cannot be checked before it runs: it has ${what}.`);
}

/** `onScript` is given each command substitution in the word. */
export function readWord(word: Word, onScript: OnScript): Term {
  const { text } = word;
  if (BARE.test(text)) return { value: TILDE.test(text) ? undefined : text, text };
  const fixed = readParts(word.parts, onScript);
  const bare = text.replace(QUOTED, (found) => (found === "\\\n" ? "" : "_"));
  // To a shell these are letters, but a tool that trims the line would run another command.
  if (/[^\S \t\n]/.test(bare)) {
    throw unclear("a carriage return, a byte order mark or an unusual space outside quotes");
  }
  if (!fixed || expands(bare)) return { value: undefined, text };
  const { value } = word;
  return { value, text: BARE.test(value) && !TILDE.test(value) ? value : quoted(value) };
}

/** A plain path that starts with `~`. No line may assign HOME, so it always names the same file. */
export function isInHome({ text }: Term): boolean {
  return IN_HOME.test(text);
}

function quoted(value: string): string {
  return `'${value.replaceAll("'", "'\\''")}'`;
}

/** Whether a tilde, a pattern or braces stand outside quotes. Shells differ over the finer points of these. */
function expands(bare: string): boolean {
  return TILDE.test(bare) || /[*?]|\[./s.test(bare) || (bare.includes("{") && /,|\.\./.test(bare));
}

/** Whether all the parts are fixed text. Only kinds that are known to run nothing unseen get through. */
export function readParts(parts: readonly WordPart[] | undefined, onScript: OnScript): boolean {
  let fixed = true;
  for (const part of parts ?? []) fixed = readPart(part, onScript) && fixed;
  return fixed;
}

function readPart(part: WordPart, onScript: OnScript): boolean {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
      return true;
    case "DoubleQuoted":
      return readParts(part.parts, onScript);
    case "SimpleExpansion":
      return false;
    case "Glob":
    case "BraceExpansion":
      readParts(part.parts, onScript);
      return false;
    case "ParameterExpansion":
      if (READS_ONLY.test(part.text)) return false;
      throw unclear("an operator in a variable's braces other than a length, a plain default or a trim");
    case "AnsiCQuoted":
      if (part.text.includes("\\'")) throw unclear("\\' in $'...', which sh and bash read differently");
      return false;
    case "CommandExpansion":
    case "ProcessSubstitution":
      if (!part.script || !/^[$<>]\((?!\()|^`[^\\]*$/.test(part.text)) {
        throw unclear("a substitution that shells read differently. Write it as $(command)");
      }
      onScript(part.script);
      return false;
    case "ArithmeticExpansion":
      if (CONSTANT_SUM.test(part.text)) return false;
      throw unclear("arithmetic, which can assign variables and run commands");
    default:
      throw unclear("an extended pattern or a translated string");
  }
}

export function commandOf(terms: readonly Term[], exact: boolean): Segmented {
  const doubt = exact ? terms.findIndex(({ value }) => value === undefined) : -1;
  const parts = terms.map(({ text }) => text);
  // Bare, such a name would read back as an assignment.
  if (terms[0]?.value?.includes("=")) parts[0] = quoted(terms[0].value);
  return { parts, exact, doubtFrom: doubt < 0 ? undefined : doubt };
}
