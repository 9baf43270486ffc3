import { expect } from "vitest";
import { type ExpectedRefusal, toBeAllowed, toBeRefused } from "./matchers.ts";

export type { ExpectedRefusal };

expect.extend({ toBeAllowed, toBeRefused });

declare module "vitest" {
  interface Matchers<R, T> {
    /** Takes what `thread.check` gives. */
    toBeAllowed(): R;
    /** Takes what `thread.check` gives, or the `DeniedError` that `thread.run` throws. */
    toBeRefused(expected?: ExpectedRefusal): R;
  }
}
