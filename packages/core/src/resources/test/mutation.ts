import * as fc from "fast-check";
import { SpecError } from "../../errors.ts";

const PIECES = [...'()|"\\?$=:.-+ \n\t\0\u00a0\u202e\ud800019eTZ', "::", "..", "__proto__", "😀"];

/** Valid text with a few characters dropped, added or replaced. */
export function mutated(valid: fc.Arbitrary<string>): fc.Arbitrary<string> {
  const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom("", ...PIECES));
  return fc.tuple(valid, fc.array(edit, { minLength: 1, maxLength: 3 })).map(([start, edits]) =>
    edits.reduce((text, [seed, dropped, added]) => {
      const at = seed % (text.length + 1);
      return text.slice(0, at) + added + text.slice(at + dropped);
    }, start),
  );
}

/** What a parser gives, or nothing if it refuses in the proper way. */
export function readOrRefuse<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof SpecError) return undefined;
    throw error;
  }
}
