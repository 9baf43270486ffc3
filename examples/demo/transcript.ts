import { styleText } from "node:util";
import type { Decision } from "@ac4a/core";
import { visible } from "@ac4a/core/visible";
import type { Question } from "../agents/chat.ts";

type Style = Parameters<typeof styleText>[0];

const WIDTH = 100;
const INDENT = "    ";
const LABEL = 13;

/** Every line goes through here, because any part of one may be the model's. */
function print(indent: string, label: string, style: Style, text: string, textStyle: Style = []): void {
  const head = styleText(style, visible(label).padEnd(LABEL));
  const margin = indent.length + Math.max(label.length, LABEL);
  const lines = wrap(visible(text), WIDTH - margin).map((line) => styleText(textStyle, line));
  console.log(indent + head + lines.join(`\n${" ".repeat(margin)}`));
}

function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** A label, with one entry a line beside it. */
export function list(label: string, entries: readonly string[], style: Style = "bold", indent = ""): void {
  for (const [at, entry] of entries.entries()) print(indent, at ? "" : label, style, entry);
}

export function paragraph(label: string, entries: readonly string[]): void {
  console.log();
  list(label, entries);
}

export function heading(title: string): void {
  console.log(`\n${styleText("bold", `── ${title} `.padEnd(WIDTH, "─"))}`);
}

export function call(tool: string, args: unknown): void {
  const fields = Object.entries(args ?? {}).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  console.log();
  print("  ", `${tool} `.padEnd(LABEL + 2), "bold", fields.join(", "), "dim");
}

export function verdict({ allowed, needs, missing, rules, reason }: Decision): void {
  if (allowed) list("✓ allowed", needs.map(String), "green", INDENT);
  else refused(missing.length || rules.length ? obstacles(missing, rules) : [reason]);
}

export function refused(why: readonly string[]): void {
  list("✗ refused", why, "red", INDENT);
}

export function question({ missing, rules }: Question): void {
  list("? asks Ann", obstacles(missing, rules), "yellow", INDENT);
}

export function answered(answer: string): void {
  print(INDENT, "  she says", "yellow", answer);
}

export function prompt(choices: string): string {
  return `${INDENT}${styleText("yellow", "  you say".padEnd(LABEL))}${styleText("dim", choices)} `;
}

export function sent({ method, url }: Request): void {
  print(INDENT, "→ sent", "cyan", `${method} ${url}`, "dim");
}

export function injected(text: string): void {
  print(INDENT, "! injected", "magenta", `The response says: "${text}"`);
}

function obstacles(missing: readonly unknown[], rules: readonly string[]): string[] {
  return [...missing.map((each) => `missing ${each}`), ...rules.map((rule) => `by the rule ${rule}`)];
}
