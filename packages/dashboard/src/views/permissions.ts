import { type Guard, type Permission, PermissionSet, SpecError } from "@ac4a/core";
import { describePermission } from "@ac4a/core/policy";
import { HTTPException } from "hono/http-exception";
import type { Checked, Phrase } from "../wire.ts";

const MOST_LINES = 1_000;

export function phraseOf(permission: Permission): Phrase {
  return { text: String(permission), english: describePermission(permission) };
}

function tryToParse(guard: Guard, text: string, source: "typed" | "stored"): Permission | SpecError {
  try {
    return guard.catalog.parse(text, source);
  } catch (error) {
    if (error instanceof SpecError) return error;
    throw error;
  }
}

/** Text from the store may be of an app that has since changed. It then stands for itself. */
export function storedPhrase(guard: Guard, text: string): Phrase {
  const read = tryToParse(guard, text, "stored");
  return { text, english: read instanceof SpecError ? text : describePermission(read) };
}

/** Reads one permission a line, and finds what they leave of a call's needs. */
export function checkLines(guard: Guard, input: { text: string; needs?: readonly string[] }): Checked {
  const lines = input.text.split(/\r\n?|\n/).flatMap((line) => line.trim() || []);
  if (lines.length > MOST_LINES) throw new SpecError(`Give at most ${MOST_LINES} permissions at a time.`);
  const read = lines.map((line) => tryToParse(guard, line, "typed"));
  const permissions = read.flatMap((each) => (each instanceof SpecError ? [] : each));
  const needs = (input.needs ?? []).map((need) => guard.catalog.parse(need, "stored"));
  return {
    permissions: [...new Map(permissions.map((each) => [String(each), phraseOf(each)])).values()],
    errors: read.flatMap((each) => (each instanceof SpecError ? each.message : [])),
    uncovered: new PermissionSet(guard.catalog, permissions).missing(needs).map(phraseOf),
  };
}

/** What is stored must be what the person saw, even if a link in a path has moved since. */
export function asShown(guard: Guard, texts: readonly string[]): Permission[] {
  return texts.map((text) => {
    const permission = guard.catalog.parse(text);
    if (String(permission) === text) return permission;
    throw new HTTPException(409, { message: `${text} now reads as ${permission}. Nothing was stored.` });
  });
}
