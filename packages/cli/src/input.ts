import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import type { Host } from "./session.ts";
import { messageOf, UsageError } from "./usage-error.ts";

/** Characters in one line of a file, or in a file that is read whole. */
const LONGEST_TEXT = 2 ** 25;

export interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
}

export const nameOf = (file: string): string => (file === "-" ? "standard input" : file);

/** The lines that are not blank, trimmed, of a file of any size. `-` is standard input. */
export async function* readLines(host: Host, file: string): AsyncGenerator<Line> {
  let [rest, number, afterReturn] = ["", 1, false];
  for await (const chunk of decode(host, file)) {
    // Not readline, which also cuts at U+2028. JSON may hold that within a string.
    const pieces = (afterReturn && chunk[0] === "\n" ? chunk.slice(1) : chunk).split(/\r\n?|\n/);
    afterReturn = chunk.endsWith("\r");
    const last = pieces.pop();
    for (const piece of pieces) {
      const text = (rest + piece).trim();
      if (text) yield { number, text };
      rest = "";
      number++;
    }
    rest = checkLength(rest + last, `${nameOf(file)}:${number}`);
  }
  if (rest.trim()) yield { number, text: rest.trim() };
}

/** With its byte order mark, if it has one. */
export async function readText(host: Host, file: string): Promise<string> {
  let text = "";
  for await (const chunk of decode(host, file)) text = checkLength(text + chunk, nameOf(file));
  return text;
}

async function* decode(host: Host, file: string): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  try {
    for await (const bytes of file === "-" ? host.stdin() : createReadStream(resolve(host.cwd, file))) {
      yield decoder.decode(bytes, { stream: true });
    }
    yield decoder.decode();
  } catch (error) {
    const [, reason = `${messageOf(error)}. Save it as UTF-8`] =
      getSystemErrorMap().get(Object(error).errno) ?? [];
    throw new UsageError(`Cannot read ${nameOf(file)}: ${reason}.`);
  }
}

function checkLength(text: string, where: string): string {
  if (text.length <= LONGEST_TEXT) return text;
  throw new UsageError(`${where} has more than ${LONGEST_TEXT} characters.`);
}

export function readObject(what: string, text: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(text.trim());
  } catch (error) {
    throw new UsageError(`${what}: expected JSON. ${messageOf(error)}`);
  }
  if (typeof value === "object" && value && !Array.isArray(value)) return value as Record<string, unknown>;
  throw new UsageError(`${what}: expected a JSON object, in { and }.`);
}

/** A shell cuts `read "Wallet:Card(1)"` in two. A permission ends at a closing parenthesis. */
export function joinPermissions(words: readonly string[]): string[] {
  const permissions: string[] = [];
  for (const word of words) {
    const unfinished = permissions.length && !permissions.at(-1)?.trimEnd().endsWith(")");
    permissions.push(unfinished ? `${permissions.pop()} ${word}` : word);
  }
  return permissions;
}

/** The one item whose id is, or starts with, what was typed. */
export function findById<Item extends { id: string }>(
  items: readonly Item[],
  typed: string,
): Item | undefined {
  const start = typed.trim().toLowerCase();
  const found = start.length < 4 ? [] : items.filter(({ id }) => id.startsWith(start));
  if (found.length > 1) throw new UsageError(`More than one id starts with ${start}. Give more of it.`);
  return found[0];
}
