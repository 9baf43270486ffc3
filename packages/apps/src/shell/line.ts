import { type Segmented, SpecError } from "@ac4a/core";
import type { AndOr, ParsedScript, RedirectOperator, SyntaxNode, TestExpression } from "unbash";
import { either, type Outcome, type Routes, startAt } from "./folders.ts";
import { printedText } from "./here-document.ts";
import type { Invocation, Programs } from "./invocation.ts";
import { parseScript } from "./parser.ts";
import { foundBy } from "./profiles/find.ts";
import { type Input, readRedirections } from "./redirections.ts";
import { readSimpleCommand } from "./simple-command.ts";
import type { Term } from "./term.ts";
import { readDoubtful, readWord, type WordReader } from "./words.ts";

const MAX_DEPTH = 64;
/** The parser scans ahead for the end of each substitution and here-document. */
const MAX_OPENINGS = 500;

/** Something in a line that may touch files, and where the shell is by then. */
export type Action = { readonly routes: Routes } & (
  | { readonly call: Invocation }
  | { readonly operator: RedirectOperator; readonly target: Term }
);

// No message repeats the command, which may hold a secret.
const refused = (what: string) =>
  new SpecError(`The command cannot be checked before it runs: it has ${what}.`);

/** All that a line shows of what it will do. It reads nothing from the disk. */
export class Line implements WordReader {
  readonly commands: Segmented[] = [];
  readonly variables: Segmented[] = [];
  readonly actions: Action[] = [];
  /** It may do more than it shows. */
  isUnclear = false;
  /** Each command ends before the next in the text starts. */
  isInOrder = true;
  readonly programs: Programs;
  readonly text: string;
  /** The text that is being read: the line, or what it gives to `sh -c`. */
  source = "";
  routes: Routes;
  /** Set by a `cd`, for the list that it stands in. */
  #outcome: Outcome | undefined;
  /** What a pipe or a group's redirection gives the commands that are being read. */
  input: Input = {};
  #depth = 0;

  constructor(programs: Programs, text: string, cwd: string | undefined) {
    this.programs = programs;
    this.text = text;
    this.routes = startAt(cwd);
    this.#read(text);
  }

  doubt(): void {
    this.isUnclear = true;
  }

  script(script: ParsedScript, isQuoted: boolean): string | undefined {
    const text = isQuoted ? printedText(script, this.source) : undefined;
    if (text !== undefined) return text;
    this.isInOrder = false;
    this.#apart(script);
    return undefined;
  }

  /** Text that a shell in the line is given to run. A mistake in it is no mistake of the line. */
  readInner(text: string, input: Input): void {
    const state = [this.#depth, this.routes, this.source, this.input] as const;
    try {
      this.input = input;
      this.#read(text);
    } catch (error) {
      if (!(error instanceof SpecError)) throw error;
      this.doubt();
    }
    [this.#depth, this.routes, this.source, this.input] = state;
  }

  #read(text: string): void {
    if (text.includes("\0")) throw refused("a NUL character");
    if (text.length > MAX_OPENINGS && text.split(/[$<>]\(|<<|\$\[/).length > MAX_OPENINGS)
      throw refused(`${MAX_OPENINGS} or more substitutions and here-documents`);
    // Shells join continued lines before they look for `$(` or `<<`, and differ over a backslash at the end.
    if (/[$<>&|(]\\\n(?![ \t])/.test(text) || text.endsWith("\\")) this.doubt();
    const source = this.source;
    this.source = text;
    this.#apart(parseScript(text));
    this.source = source;
  }

  /** In a shell of its own, whose working folder is its own too. */
  #apart(node: SyntaxNode): void {
    const routes = this.routes;
    this.#visit(node);
    this.routes = routes;
  }

  /** For what may not run, or may stop halfway. */
  #perhaps(nodes: readonly (SyntaxNode | undefined)[]): void {
    for (const node of nodes) {
      const routes = this.routes;
      if (node) this.#visit(node);
      this.routes = either(routes, this.routes);
    }
  }

  #visit(node: SyntaxNode): void {
    this.nest(() => {
      if (node.type !== "Command") return this.#compound(node);
      const outcome = readSimpleCommand(this, node);
      if (outcome) this.routes = either(outcome.ok, outcome.failed);
      this.#outcome = outcome;
    });
  }

  nest(read: () => void): void {
    if (++this.#depth > MAX_DEPTH) throw refused("too many levels of nesting");
    read();
    this.#depth--;
  }

  #compound(node: SyntaxNode): void {
    switch (node.type) {
      case "Script":
      case "CompoundList":
        if (node.type === "Script" && node.errors?.length)
          throw refused(`a syntax error at character ${(node.errors[0]?.pos ?? 0) + 1}`);
        for (const { command, background } of node.commands) {
          if (background) this.isInOrder = false;
          if (background) this.#apart(command);
          else this.#visit(command);
        }
        break;
      case "AndOr":
        this.#andOr(node);
        break;
      case "Pipeline":
        if (node.commands.length > 1) this.#pipeline(node.commands, node.operators);
        else this.#perhaps(node.commands);
        break;
      case "Subshell":
        this.#apart(node.body);
        break;
      case "BraceGroup":
        this.#visit(node.body);
        break;
      case "If":
        this.#perhaps([node.clause, node.then, ...node.elif, node.else]);
        break;
      case "Elif":
        this.#perhaps([node.clause, node.then]);
        break;
      case "Case":
        for (const word of [node.word, ...node.items.flatMap(({ pattern }) => pattern)]) readWord(word, this);
        this.#perhaps(node.items.map(({ body }) => body));
        break;
      case "For":
        for (const word of node.wordlist ?? []) readWord(word, this);
        // Names with a capital or a prefix may be ones that programs read.
        if (!/^[a-z][a-z\d]*$/.test(node.name.text)) this.doubt();
        this.#loop([node.body]);
        break;
      case "While":
        this.#loop([node.clause, node.body]);
        break;
      case "TestCommand":
        this.#test(node.expression);
        break;
      case "Redirected":
        this.#given(readRedirections(this, node.redirects), () => this.#perhaps([node.command]));
        break;
      default:
        readDoubtful(node, this);
        if ("body" in node && typeof node.body === "object") this.#perhaps([node.body]);
    }
  }

  #andOr({ commands, operators }: AndOr): void {
    let [ok, failed]: [Routes, Routes] = [this.routes, []];
    for (const [at, command] of commands.entries()) {
      const isOr = operators[at - 1] === "||";
      this.routes = isOr ? failed : ok;
      this.#visit(command);
      const after: Outcome = (command.type === "Command" && this.#outcome) || {
        ok: this.routes,
        failed: this.routes,
      };
      [ok, failed] = isOr ? [either(ok, after.ok), after.failed] : [after.ok, either(failed, after.failed)];
    }
    this.routes = either(ok, failed);
  }

  #pipeline(commands: readonly SyntaxNode[], operators: readonly string[]): void {
    this.isInOrder = false;
    let input = this.input;
    for (const [at, command] of commands.entries()) {
      const before = this.actions.length;
      this.#given(input, () => this.#apart(command));
      const [only, more] = this.actions.slice(before);
      const isPlain = command.type === "Command" && operators[at] === "|" && !more;
      const isQuiet =
        isPlain &&
        command.redirects.every((each) => each.type === "Redirect" && each.target?.text === "/dev/null");
      const found =
        isQuiet && only && "call" in only && commands[at + 1]?.type === "Command"
          ? foundBy(only.call)
          : undefined;
      input = { isPiped: true, found };
    }
  }

  #given(input: Input, read: () => void): void {
    const outer = this.input;
    if (input.marks || input.isPiped) this.input = input;
    read();
    this.input = outer;
  }

  #loop(nodes: readonly SyntaxNode[]): void {
    const routes = this.routes;
    this.isInOrder = false;
    this.#perhaps(nodes);
    // Each round would start in another folder.
    if (this.routes !== routes) this.doubt();
  }

  /** The operators for numbers evaluate their operands, and `-v` a subscript. */
  #test(test: TestExpression): void {
    if ("operator" in test && /^-(?:eq|ne|[lg][te]|[vR])$/.test(test.operator)) this.doubt();
    if (test.type === "TestUnary") readWord(test.operand, this);
    else if (test.type === "TestBinary") for (const word of [test.left, test.right]) readWord(word, this);
    else {
      const inner =
        test.type === "TestLogical"
          ? test.operands
          : [test.type === "TestNot" ? test.operand : test.expression];
      for (const each of inner) this.nest(() => this.#test(each));
    }
  }
}
