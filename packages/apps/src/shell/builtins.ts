import { mayBeOption, maySplit, NUMBER, type Term } from "./term.ts";

const ASSIGNING = "declare export getopts let local mapfile read readarray readonly typeset unset";
const REDEFINING = "alias compgen enable eval fc hash shopt trap";
const UNFOLLOWED = new Set(`${ASSIGNING} ${REDEFINING}`.split(" "));

/** These change which program a name means, which file a path means, or what the shell and git run. */
const STEERING =
  /^(?:PATH|HOME|CDPATH|PWD|OLDPWD|IFS|ENV|PS4|GLOBIGNORE|SHELLOPTS|POSIXLY_CORRECT|TMPDIR|_|(?:BASH|LD_|DYLD_|XDG_|RIPGREP_|GIT_(?!AUTHOR_|COMMITTER_)).*)$/;

export const steers = (variable: string) => STEERING.test(variable);

/** Whether it is one of the shell's own commands that change what the others mean, or that run text as code. */
export function changesTheShell(terms: readonly Term[]): boolean {
  const [program, first] = terms as [Term, Term?];
  switch (program.value) {
    case "jobs":
      return terms.some((term) => mayBe(/^-\w*x/, term));
    case "printf":
      return first !== undefined && mayBe(/^-v/, first);
    case "wait":
      return terms.some((term) => mayBe(/^-\w*p/, term));
    case "set":
      return terms.some(({ value }) => value === undefined || /^-\w*k|^keyword$/.test(value));
    case "test":
    case "[":
      return mayTestSubscript(terms);
    default:
      return UNFOLLOWED.has(program.value ?? "");
  }
}

function mayBe(option: RegExp, term: Term): boolean {
  return term.value === undefined ? mayBeOption(term) : option.test(term.value);
}

/** bash runs the substitutions in the subscript of `test -v 'a[$(...)]'`. */
function mayTestSubscript(terms: readonly Term[]): boolean {
  return terms.some((term, at) => {
    if (maySplit(term) || /[*?[{]/.test(term.pattern ?? "")) return true;
    const next = terms[at + 1];
    return (
      next !== undefined && mayBe(/^-v$/, term) && (next.value?.includes("[") ?? !NUMBER.test(next.text))
    );
  });
}
