import { type Guard, type Permission, PermissionSet, SpecError } from "@ac4a/core";
import { checkLimits, compact, parseRetyped, phraseOf } from "@ac4a/core/internal";
import type { Api, Checked } from "../wire.ts";

const MOST_LINES = 1_000;

/** Reads one permission a line and the limits, and finds what they leave of a call's needs. */
export function checkDraft(guard: Guard, input: Api["POST check"][0]): Checked {
  const { catalog } = guard;
  const errors: string[] = [];
  function attempt<Read>(read: () => Read): Read | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof SpecError)) throw error;
      return void errors.push(error.message);
    }
  }

  const lines = input.text.split(/\r\n?|\n/).flatMap((line) => line.trim() || []);
  if (lines.length > MOST_LINES) throw new SpecError(`Give at most ${MOST_LINES} permissions at a time.`);
  const typed = lines.flatMap((line) => attempt(() => catalog.parse(line)) ?? []);
  const limits = attempt(() => checkLimits(input, guard.now()));
  // Each grant counts its own uses, so lines share theirs only by becoming one.
  const permissions = limits?.uses ? compact(typed) : typed;
  const needs = (input.needs ?? []).map((need) => catalog.parse(need, "stored"));
  return {
    permissions: [...new Map(permissions.map((each) => [String(each), phraseOf(each)])).values()],
    errors,
    uncovered: new PermissionSet(catalog, permissions).missing(needs).map(phraseOf),
    limits,
  };
}

/** What is stored must be what the person saw. */
export function asShown({ catalog }: Guard, texts: readonly string[]): Permission[] {
  return texts.map((text) => parseRetyped(catalog, text, { verbatim: true }));
}
