import { isInHome, type Term, unclear } from "./words.ts";

const ASSIGNING = new Set(
  "declare export getopts let local mapfile read readarray readonly typeset unset".split(" "),
);
const REDEFINING = new Set(["alias", "compgen", "enable", "eval", "fc", "hash", "trap"]);
const MOVING = new Set(["cd", "chdir", "pushd", "popd", "source", "."]);
const WRAPPING = new Set(["builtin", "command", "exec"]);

/** `$?` and its like, which are always numbers. */
const NUMBER = /^("?)\$[?!#$]\1$/;
/** Cannot be split into several words when it is expanded. */
const ONE_WORD = /^"[^"@]*"$/;

/** The command that `command`, `builtin` or `exec` runs. Without these, it is the one given. */
export function unwrapped(terms: readonly Term[]): readonly Term[] {
  let at = 0;
  while (WRAPPING.has(terms[at]?.value ?? "")) {
    const wrapper = terms[at]?.value;
    while (terms[++at]?.value?.startsWith("-")) {
      if (wrapper === "exec") throw unclear("an option of exec");
      if (/v/i.test(terms[at]?.text ?? "")) return terms;
    }
  }
  return at && at < terms.length ? terms.slice(at) : terms;
}

/**
 * Refuses the shell's own commands that change what the others mean, or that run text as code.
 * Returns whether this one may change the working folder.
 */
export function checkBuiltin(terms: readonly Term[]): boolean {
  const [program, first] = terms as [Term, Term?];
  const name = program.value;
  if (name === undefined) {
    if (isInHome(program)) return false;
    throw unclear("a program name that is worked out when it runs");
  }
  if (REDEFINING.has(name) || (name === "jobs" && terms.some((term) => mayBe(/^-\w*x/, term)))) {
    throw unclear(`${name}, which runs text as code or redefines commands`);
  }
  const assigns =
    ASSIGNING.has(name) ||
    (name === "printf" && first && mayBe(/^-v/, first)) ||
    (name === "wait" && terms.some((term) => mayBe(/^-\w*p/, term))) ||
    (name === "set" && terms.some((term) => mayBe(/^-\w*k|^keyword$/, term, false)));
  if (assigns) throw unclear(`a variable assignment by ${name}`);
  if ((name === "test" || name === "[") && mayTestSubscript(terms)) {
    throw unclear("a test of a variable's element, or of a word that could become one. Quote each expansion");
  }
  return MOVING.has(name);
}

/** With `dashed`, `option` matches only words that start with a dash. */
function mayBe(option: RegExp, { value, text }: Term, dashed = true): boolean {
  if (value !== undefined) return option.test(value);
  return !NUMBER.test(text) && !(dashed && ONE_WORD.test(text) && /^"[\p{L}\p{N}%/ ]/u.test(text));
}

/** bash runs the substitutions in the subscript of `test -v 'a[$(...)]'`. */
function mayTestSubscript(terms: readonly Term[]): boolean {
  return terms.some((term, at) => {
    if (!mayBe(/^-v$/, term)) return false;
    if (term.value === undefined && !ONE_WORD.test(term.text) && !isInHome(term)) return true;
    const next = terms[at + 1];
    return next !== undefined && mayBe(/\[/, next, false);
  });
}
