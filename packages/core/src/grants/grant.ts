import { ConfigError, checkId, checkOptions, configure, SpecError } from "../errors.ts";
import { type Duration, type Instant, toEpoch, toMilliseconds } from "./duration.ts";

/** A permission that a principal holds. */
export interface Grant {
  readonly id: string;
  readonly permission: string;
  readonly grantedAt: number;
  /** How many needs may still draw on it. */
  readonly uses?: number;
  readonly expiresAt?: number;
  /** The only thread in which it holds. */
  readonly thread?: string;
  /** Who granted it. */
  readonly by?: string;
  /** How far the journal's time was ahead of the clock when it was granted, if at all. */
  readonly lead?: number;
  /** Why it no longer fits its app, and so grants nothing. */
  readonly stale?: string;
}

export interface GrantOptions {
  readonly uses?: number;
  readonly expiresIn?: Duration;
  readonly expiresAt?: Instant;
  readonly thread?: string;
  /** For the audit log. */
  readonly by?: string;
  /** Makes a retry safe: for a day, the same grant under the same key is stored only once. */
  readonly key?: string;
}

export type GrantTerms = Pick<Grant, "uses" | "expiresAt" | "thread" | "by">;

export function readTerms(options: GrantOptions, now: number): GrantTerms {
  checkOptions("grant", options, ["uses", "expiresIn", "expiresAt", "thread", "by", "key"]);
  const { uses, thread, by } = options;
  if (uses !== undefined && !(Number.isSafeInteger(uses) && uses > 0)) {
    throw new ConfigError("grant: uses must be a whole number from 1 up.");
  }
  const expiresAt = readExpiry(options, now);
  return {
    ...(uses !== undefined && { uses }),
    ...(expiresAt !== undefined && { expiresAt }),
    ...(thread !== undefined && { thread: checkId("thread id", thread) }),
    ...(by !== undefined && { by: checkId("granter's id", by) }),
  };
}

function readExpiry({ expiresIn, expiresAt }: GrantOptions, now: number): number | undefined {
  if (expiresIn !== undefined) {
    if (expiresAt !== undefined) throw new ConfigError("grant: give expiresIn or expiresAt, not both.");
    return configure("grant: expiresIn", () => datable(now + toMilliseconds(expiresIn)));
  }
  if (expiresAt === undefined) return undefined;
  const time = configure("grant: expiresAt", () => datable(toEpoch(expiresAt)));
  if (time > now) return time;
  throw new ConfigError(`grant: expiresAt (${new Date(time).toJSON()}) has already passed.`);
}

/** A later time cannot be written down as a date. */
function datable(time: number): number {
  if (time < Date.UTC(10_000, 0)) return time;
  throw new SpecError("That is after the year 9999. For a grant that never expires, give no expiry.");
}

/** The times of a decision. */
export interface Moment {
  /** What this server's clock says. */
  readonly clock: number;
  /** The journal's time, which never steps back. */
  readonly time: number;
  /** How far that runs ahead of this clock. Zero unless a clock has been set back. */
  readonly lead: number;
}

/** When something that begins now is said to have begun, and the lead that its expiry has to be read with. */
export function beginning({ time, lead }: Moment): { since: number; lead?: number } {
  return lead ? { since: time - lead, lead } : { since: time };
}

/** Either time can end something. Format 1 let the journal's time stand still, so what began "after" its end goes by the clock. */
export function hasExpired(
  begunAt: number,
  { expiresAt, lead = 0 }: Pick<Grant, "expiresAt" | "lead">,
  { clock, time }: Moment,
): boolean {
  return expiresAt !== undefined && (clock >= expiresAt || (begunAt < expiresAt && time - lead >= expiresAt));
}
