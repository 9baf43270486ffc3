import { DeniedError, SpecError, StoreError } from "@ac4a/core";
import type { RoutedCall } from "@ac4a/core/internal";

/** A request does not fit the routes. */
export class Misfit extends SpecError {}

/**
 * Core's refusal of such a request names its host and quotes its values, which a page may have taken from what is
 * hidden. `onDecision` gets that text, and the agent this one.
 */
export function withoutValues(error: unknown, { mapped, tool }: RoutedCall, cause?: string): unknown {
  if (!(error instanceof DeniedError && error.decision.code === "invalid-arguments")) return error;
  return new Misfit(
    mapped
      ? `Permission denied: ${tool} was not sent. A value in it is missing, or does not fit its permission.`
      : `Permission denied: a request was not sent. ${cause ?? "No route maps it, or it can be read in two ways."}`,
  );
}

const SIGN_IN = /\b(log|sign)[-_]?(in|on)\b|\b(sso|saml|o?auth2?|authorize)\b/i;

export const SIGNED_OUT = "The browser seems to be signed out of this site. Ask the user to sign it in.";

export function isSignIn(url: string): boolean {
  return SIGN_IN.test(url.replace(/\?.*/s, ""));
}

/** What the agent may be told of a request or a press that was stopped. */
export function explain(error: unknown): string {
  if (error instanceof DeniedError || error instanceof SpecError) return error.message;
  const cause =
    error instanceof StoreError ? "permissions are unavailable. Try again later" : "it could not be checked";
  return `Something that the page tried was stopped, because ${cause}.`;
}
