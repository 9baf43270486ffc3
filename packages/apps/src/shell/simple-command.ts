import type { Assignment, Command } from "unbash";
import { changesTheShell, steers } from "./builtins.ts";
import { commandOf, withInput } from "./command-value.ts";
import { ANYWHERE, afterMoving, type Outcome } from "./folders.ts";
import { Invocation } from "./invocation.ts";
import type { Line } from "./line.ts";
import { fedBy } from "./profiles/find.ts";
import { type Input, readRedirections } from "./redirections.ts";
import { fixed, type Term } from "./term.ts";
import { readDoubtful, readWord } from "./words.ts";

const IN_HOME = /^~\/[^*?[{]*$/;

/** Notes what one command does. Returns its outcome if it changes the folder. */
export function readSimpleCommand(
  line: Line,
  { name, prefix, suffix, redirects }: Command,
): Outcome | undefined {
  const place = line.commands.length;
  const terms: Term[] = [];
  const isExport =
    name?.text === "export" && suffix.length && suffix.every(({ type }) => type === "Assignment");
  let merged = false;
  for (const node of name && !isExport ? [...prefix, name, ...suffix] : [...prefix, ...suffix]) {
    if (node.type === "Assignment") readAssignment(line, node);
    else if (node.type !== "Word") merged ||= node.operator[0] === "&";
    else {
      // sh runs the words after &> as a command of their own.
      if (merged) line.doubt();
      terms.push(readWord(node, line));
    }
  }
  const own = readRedirections(line, redirects);
  const input = redirects.some(({ operator }) => operator[0] === "<") ? own : line.input;
  // A command comes before those in its substitutions, as it does in the line.
  const inside = line.commands.splice(place);
  const outcome = run(line, terms, input);
  line.commands.push(...inside);
  return outcome;
}

function run(line: Line, terms: readonly Term[], input: Input): Outcome | undefined {
  const [program] = terms;
  if (!program) return undefined;
  if (program.value === undefined && !IN_HOME.test(program.pattern ?? "")) return void line.doubt();
  const { programs, routes } = line;
  const call = new Invocation(programs, terms);
  const command = commandOf(call, true);
  line.commands.push(command);
  // Beside the command as it is written, which rules about exactly that command must still meet.
  const fed = input.marks || (input.isPiped && call.readsItsProgram && line.text);
  if (fed && call.runsCode) line.commands.push(withInput(command, fed));
  line.actions.push({ routes, call });
  if (call.launched?.length) line.actions.push({ routes, call: new Invocation(programs, call.launched) });
  if (call.isUnclear || changesTheShell(terms)) line.doubt();

  const script = call.program.profile.script?.(call);
  const text = script === "input" ? input.text : script?.value;
  if (script && (script === "input" || text === undefined)) line.doubt();
  if (text !== undefined) line.readInner(text, { ...input, found: undefined });

  let outcome = afterMoving(terms, routes);
  for (const wrapped of call.wrapped) {
    const inner = withoutAssignments(line, fedBy(call, wrapped, input.found));
    line.nest(() => {
      if (run(line, inner, { ...input, found: undefined })) outcome = ANYWHERE;
    });
  }
  return outcome;
}

/** `env` and `sudo` take assignments before their command. */
function withoutAssignments(line: Line, terms: readonly Term[]): readonly Term[] {
  for (const [at, { value = "" }] of terms.entries()) {
    const [, name, assigned = ""] = /^(\w+)=(.*)$/s.exec(value) ?? [];
    if (!name) {
      // env takes any word with = for one, and `-` for an option.
      if (value.includes("=") || value === "-") line.doubt();
      return terms.slice(at);
    }
    assign(line, name, fixed(assigned));
  }
  return [];
}

function readAssignment(line: Line, node: Assignment): void {
  if (node.index || node.append || node.value.type !== "Word") readDoubtful(node, line);
  else assign(line, node.name, readWord(node.value, line));
}

function assign(line: Line, name: string, { text }: Term): void {
  if (steers(name)) line.doubt();
  line.variables.push({ parts: [name, text === "''" ? "" : text], exact: true });
}
