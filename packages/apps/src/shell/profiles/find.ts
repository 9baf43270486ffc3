import { mayMatch } from "../../files/wildcards.ts";
import { type Invocation, spelling } from "../invocation.ts";
import type { FullProfile, Role } from "../profile.ts";
import { type Found, fixed, maySplit, type Term, UNKNOWN } from "../term.ts";
import { depthOf, orHere } from "./file-tools.ts";

const withRole = (role: Role | undefined, words: string) =>
  words.split(" ").map((word) => [word, role] as const);

/** The words of find's expression, each with the role of its value. */
const PRIMARIES = new Map([
  ...withRole(
    undefined,
    "( ) ! , -a -and -o -or -not -L -H -P -depth -xdev -mount -follow -empty -true -false",
  ),
  ...withRole(undefined, "-readable -writable -executable -prune -quit -print -print0 -ls -delete"),
  ...withRole(
    "text",
    "-name -iname -path -ipath -wholename -regex -iregex -regextype -lname -type -xtype -size -perm",
  ),
  ...withRole(
    "text",
    "-maxdepth -mindepth -mtime -mmin -atime -amin -ctime -cmin -newermt -user -group -links -printf",
  ),
  ...withRole("list", "-newer -samefile"),
  ...withRole("write", "-fprint -fprint0 -fls"),
]);
const EXECUTING = /^-(?:exec|execdir|ok|okdir)$/;

function parse(call: Invocation, terms: readonly Term[]): void {
  const commands: Term[][] = [];
  const add = (name: string, role: Role | undefined, value?: Term) =>
    call.options.push({ name, spellings: [name], role, value, isKnown: true });
  for (let at = 1; at < terms.length; at++) {
    const term = terms[at] as Term;
    const word = spelling(term);
    if (word !== undefined && EXECUTING.test(word)) {
      const end = terms.findIndex(
        ({ value }, place) =>
          place > at && (value === ";" || (value === "+" && terms[place - 1]?.value === "{}")),
      );
      const command = terms.slice(at + 1, end < 0 ? undefined : end);
      commands.push(command);
      // The others run it in each file's own folder, and a word that is not fixed could end it early.
      add(word, word === "-exec" && command.every(({ value }) => value !== undefined) ? undefined : "code");
      at = end < 0 ? terms.length : end;
    } else if (word !== undefined && PRIMARIES.has(word)) {
      const role = PRIMARIES.get(word);
      const value = role && terms[++at];
      add(word, role, value);
      if (value && maySplit(value)) call.isVague = call.mayHaveAnyOption = true;
    } else if (word === undefined) call.isVague = call.mayHaveAnyOption = true;
    else if (word[0] !== "-" && call.options.every(({ name }) => /^-[LHP]$/.test(name)))
      call.operands.push(term);
    else call.isVague = true;
  }
  const found = commands.length ? pathsFound(call) : undefined;
  for (const command of commands) call.wrapped.push(substituted(command, "{}", found));
}

/** The paths that every action of the expression is limited to. */
function pathsFound(call: Invocation): Found {
  const firstAction = call.options.findIndex(({ name }) => /^-(?:exec|ok|print|delete)/.test(name));
  const tests = firstAction < 0 ? call.options : call.options.slice(0, firstAction);
  const isPlain = !call.isVague && !call.has("(", "-o", "-or", ",");
  const required = tests.filter((_, at) => isPlain && !/^(?:!|-not)$/.test(tests[at - 1]?.name ?? ""));
  const names = required
    .filter(({ name }) => /^-i?name$/.test(name))
    .map(({ value }) => mayMatch(value?.value ?? "*", true));
  const followsLinks = call.has("-L", "-follow");
  return {
    roots: orHere(call.operands),
    walk: { followsLinks, depth: depthOf(call.valuesOf("-maxdepth").at(-1)) },
    fits: (name) => names.every((fits) => fits(name)),
    onlyFiles: required.some(({ name, value }) => name === "-type" && value?.value === "f"),
  };
}

function substituted(command: readonly Term[], mark: string, found: Found | undefined): Term[] {
  return command.map((term) =>
    term.value === mark ? { ...UNKNOWN, found } : term.value?.includes(mark) ? UNKNOWN : term,
  );
}

/** What a command prints, if that is only the paths that `find` finds. */
export function foundBy(call: Invocation): Found | undefined {
  const printsMore = call.isVague || call.wrapped.length || call.has("-printf", "-ls", "--help");
  return call.terms[0]?.value === "find" && call.program.profile.parse === parse && !printsMore
    ? pathsFound(call)
    : undefined;
}

/** A wrapped command with the words that its wrapper adds, as xargs does. */
export function fedBy(call: Invocation, command: readonly Term[], input: Found | undefined): readonly Term[] {
  if (call.path[0] !== "xargs") return command;
  const found = input && { ...input, walk: { ...input.walk, splitsNames: !call.has("-0") } };
  const [mark] = call.valuesOf("-I").slice(-1);
  // A later -n or -L turns -I off.
  const added = !mark || call.has("-n", "-L") ? [{ ...UNKNOWN, found }] : [];
  return [...(mark ? substituted(command, mark.value ?? "", found) : command), ...added];
}

export const FIND: Record<string, FullProfile> = {
  find: {
    parse,
    uses(call, files) {
      const found = pathsFound(call);
      for (const root of found.roots) files.use("names", root, found.walk);
      if (call.has("-delete")) files.use("entry", { ...fixed(""), found });
    },
  },
  xargs: {
    options: "-0|--null -r|--no-run-if-empty -t -n|--max-args=text -P|--max-procs=text -[IL]=text",
    operands: "command",
  },
};
