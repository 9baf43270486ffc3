import { Ac4aError } from "@ac4a/core";
import { SIGNED_OUT } from "./network/refusal.ts";
import type { Misfit } from "./page/plan.ts";

/** The site mapping does not fit the page, so nothing of it is shown. The message never quotes the page. */
export class StaleMappingError extends Ac4aError {
  static override readonly code = "stale-mapping";
  override readonly name = "StaleMappingError";

  constructor(problem: string) {
    super(`The page is withheld, because its site mapping does not fit. ${problem} Tell the user.`);
  }
}

/** The site shows a sign-in form in place of the mapped page, so nothing of it is shown. */
export class SignedOutError extends Ac4aError {
  static override readonly code = "signed-out";
  override readonly name = "SignedOutError";

  constructor() {
    super(`The page is withheld, because it asks for a password. ${SIGNED_OUT}`);
  }
}

/** The page may fit in a moment. `verdict` is what to throw if it does not. */
export class Unsettled extends Error {
  static from({ problem, mayPass, asksForPassword }: Misfit): Error {
    const verdict = asksForPassword ? new SignedOutError() : new StaleMappingError(problem);
    return mayPass ? Object.assign(new Unsettled(problem), { verdict }) : verdict;
  }

  verdict: Error = new StaleMappingError(this.message);
}
