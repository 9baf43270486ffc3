import type { Duration, Instant } from "@ac4a/core";
import { toEpoch, toMilliseconds } from "@ac4a/core/internal";

/** Pass it to `createGuard` as `clock`. */
export interface FakeClock {
  (): number;
  advance(duration: Duration): void;
  /** May go back, as a server's clock can. */
  set(instant: Instant): void;
}

/** A clock that stands still until it is moved. Timers and `Date` are left alone, so clients and stores keep working. */
export function fakeClock(start: Instant = "2026-06-01T09:00Z"): FakeClock {
  let now = toEpoch(start);
  return Object.assign(() => now, {
    advance(duration: Duration) {
      now += toMilliseconds(duration);
    },
    set(instant: Instant) {
      now = toEpoch(instant);
    },
  });
}
