import type { Permission, Segmented } from "@ac4a/core";
import type { Command, ParsedScript, Redirection, SyntaxNode } from "unbash";
import { checkBuiltin, unwrapped } from "./builtins.ts";
import { withInput } from "./input.ts";
import { parseScript } from "./parser.ts";
import { fileNeeds } from "./redirection.ts";
import { commandOf, readParts, readWord, type Term, unclear } from "./words.ts";

const MAX_DEPTH = 64;
/** The parser scans ahead for the end of each substitution and here-document. */
const MAX_OPENINGS = 500;

const REFUSED: Partial<Record<SyntaxNode["type"], string>> = {
  Assignment: "a variable assignment",
  For: "a loop. Write its commands out",
  While: "a loop",
  Select: "a loop",
  ArithmeticFor: "a loop",
  Case: "a case statement",
  Function: "a function definition",
  TestCommand: "[[ ]], which can assign variables and run commands. Write [ ]",
  ArithmeticCommand: "arithmetic, which can assign variables and run commands",
};

/** Every simple command that a line could run, and the files that it redirects. */
export function needsOfLine(line: string): (Segmented | Permission)[] {
  // Shells drop a NUL, and join continued lines before they look for `$(` or `<<`.
  if (line.includes("\0")) throw unclear("a NUL character");
  if (/[$<>&|(]\\\n(?![ \t])/.test(line)) throw unclear("a line continuation inside an operator");
  if (/(?<!\\)(?:\\\\)*\\$/.test(line))
    throw unclear("a backslash at its end, which shells read differently");
  if (line.split(/[$<>]\(|<<|\$\[/).length > MAX_OPENINGS) {
    throw unclear(`${MAX_OPENINGS} or more substitutions and here-documents`);
  }
  const walk = new Walk(line);
  walk.visit(parseScript(line));
  return walk.needs;
}

class Walk {
  readonly needs: (Segmented | Permission)[] = [];
  readonly #line: string;
  /** Some command so far may have changed the working folder. */
  #moved = false;
  #depth = 0;
  readonly #onScript = (script: ParsedScript) => this.visit(script);

  constructor(line: string) {
    this.#line = line;
  }

  visit(node: SyntaxNode): void {
    if (++this.#depth > MAX_DEPTH) throw unclear("too many levels of nesting");
    const moved = this.#moved;
    if (node.type === "Command") this.#command(node);
    else for (const child of this.#inside(node)) if (child) this.visit(child);
    // A subshell or a substitution has a working folder of its own.
    if (node.type === "Subshell" || node.type === "Script") this.#moved = moved;
    this.#depth--;
  }

  #inside(node: SyntaxNode): readonly (SyntaxNode | undefined)[] {
    switch (node.type) {
      case "Script":
        if (node.errors?.length)
          throw unclear(`a syntax error at character ${(node.errors[0]?.pos ?? 0) + 1}`);
        return node.commands;
      case "CompoundList":
      case "AndOr":
      case "Pipeline":
        return node.commands;
      case "Statement":
        return [node.command];
      case "Subshell":
      case "BraceGroup":
        return [node.body];
      case "If":
        return [node.clause, node.then, ...node.elif, node.else];
      case "Elif":
        return [node.clause, node.then];
      case "Redirected":
        for (const redirection of node.redirects) {
          if (this.#redirect(redirection))
            throw unclear("a here-document or here-string for several commands");
        }
        return [node.command];
      default:
        throw unclear(REFUSED[node.type] ?? "syntax that is not supported");
    }
  }

  #command({ name, prefix, suffix }: Command): void {
    const terms: Term[] = [];
    const place = this.needs.length;
    let merged = false;
    let input = "";
    for (const node of name ? [...prefix, name, ...suffix] : [...prefix, ...suffix]) {
      if (node.type === "Assignment") throw unclear("a variable assignment");
      if (node.type !== "Word") {
        input += this.#redirect(node);
        merged ||= node.operator[0] === "&";
      } else if (merged) throw unclear("words after &>, which sh runs as a command of their own");
      else terms.push(readWord(node, this.#onScript));
    }
    if (!terms.length) return;
    const inner = unwrapped(terms);
    if (checkBuiltin(inner)) this.#moved = true;
    const commands = [commandOf(terms, true)];
    if (inner !== terms) commands.push(commandOf(inner, true));
    // Beside the command as it is written, which rules about exactly that command must still meet.
    if (input) commands.push(withInput(commandOf(inner, true), input));
    this.needs.splice(place, 0, ...commands);
  }

  /** Returns what tells this here-document or here-string from any other, and nothing for a file. */
  #redirect(node: Redirection): string {
    const { descriptor } = node;
    if (descriptor && (descriptor.type !== "FileDescriptor" || descriptor.end - descriptor.pos > 1)) {
      throw unclear("a file descriptor that is not one digit");
    }
    if (node.type === "HereDoc") {
      const { delimiter, body, closing } = node;
      const ends = closing && (this.#line[closing.end] ?? "\n") === "\n";
      if (!ends || !/^(?:\\?[\w.-]+|'[\w .-]+'|"[\w .-]+")$/.test(delimiter?.text ?? "")) {
        throw unclear("a here-document that does not end at a plain word on a line of its own");
      }
      if (!delimiter?.quoted) {
        if (body.text.includes("\\\n")) throw unclear("a line continuation in an unquoted here-document");
        readParts(body.parts, this.#onScript);
      }
      return JSON.stringify([node.operator, delimiter?.quoted, body.text]);
    }
    if (!node.target) throw unclear("a redirection with no target");
    const target = readWord(node.target, this.#onScript);
    if (node.type !== "Redirect") return JSON.stringify(target.text);
    this.needs.push(...fileNeeds(node.operator, target, this.#moved));
    return "";
  }
}
