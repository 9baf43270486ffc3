import { type Term, unclear } from "./words.ts";

const ASSIGNING = new Set(
  "declare export getopts let local mapfile read readarray readonly typeset unset".split(" "),
);
const REDEFINING = new Set(["alias", "enable", "eval", "hash", "trap"]);
const MOVING = new Set(["cd", "chdir", "pushd", "popd", "source", "."]);

/**
 * Refuses the shell's own commands that change what the others mean, or that run text as code.
 * Returns whether this one may change the working folder.
 */
export function checkBuiltin(terms: readonly Term[]): boolean {
  let at = 0;
  while (terms[at]?.value === "command" || terms[at]?.value === "builtin") {
    while (terms[++at]?.value?.startsWith("-")) if (/v/i.test(terms[at]?.text ?? "")) return false;
  }
  if (at === terms.length) return false;
  const name = terms[at]?.value;
  if (name === undefined) throw unclear("a program name that is worked out when it runs");
  if (REDEFINING.has(name)) throw unclear(`${name}, which runs text as code or redefines commands`);
  const first = terms[at + 1];
  const assigns =
    ASSIGNING.has(name) ||
    (name === "printf" && first && (first.value ?? "-v").startsWith("-v")) ||
    (name === "wait" && terms.some(({ value = "-p" }) => /^-\w*p/.test(value))) ||
    (name === "set" && terms.some(({ value = "-k" }) => /^-\w*k|^keyword$/.test(value)));
  if (assigns) throw unclear(`a variable assignment by ${name}`);
  // bash runs the substitutions in the subscript of `test -v 'a[$(...)]'`.
  if ((name === "test" || name === "[") && terms.some(({ value = "-v" }) => value === "-v")) {
    throw unclear("a test of a variable or of a word that is worked out when it runs");
  }
  return MOVING.has(name);
}
