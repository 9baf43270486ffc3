import { ConfigError, SpecError } from "../errors.ts";
import { readTerms } from "../grants/grant.ts";

const NO_LIMIT = /^(|never|none|no limit|unlimited|for ?ever)$/i;

/** The `expiresIn` of what an operator typed. "Never" is none. */
export function typedExpiry(text: string | undefined): string | undefined {
  // An empty flag may be a shell variable that was never set, and must not lift the limit.
  return text?.trim() && NO_LIMIT.test(text.trim()) ? undefined : text;
}

/** Reads the fields of a form, where an empty one is no limit, and says what a grant made now would get. */
export function checkLimits(typed: { readonly uses?: string; readonly expiresIn?: string }, now: number) {
  const [count, expiresIn] = [typed.uses, typed.expiresIn].map((text = "") =>
    NO_LIMIT.test(text.trim()) ? undefined : text.trim(),
  );
  if (count && !/^0*[1-9]\d{0,14}$/.test(count))
    throw new SpecError("Uses must be a whole number from 1 up.");
  try {
    const { uses, expiresAt } = readTerms({ uses: count ? Number(count) : undefined, expiresIn }, now);
    return { uses, expiresIn, expiresAt };
  } catch (error) {
    // The cause does not speak of options that a form has never heard of.
    throw error instanceof ConfigError && error.cause instanceof SpecError ? error.cause : error;
  }
}
