import type { Moment } from "../grants/grant.ts";
import type { Scope } from "./scope.ts";

/** A clock that is no further behind the journal than this is only waited for. */
const SKEW_MS = 10_000;
const LEADS_KEPT = 4;
const NO_LEADS: readonly number[] = [];

/**
 * A journal's time never steps back, and must not stand still either. So for a clock that is far behind it, as after
 * another clock has run ahead once, it runs on with a lead over that clock. The leads in use are stored, and a clock gets
 * the least that fits, so that servers whose clocks disagree do not push the time further with every turn that they take.
 */
export function momentOf(own: Scope, clock: number, latest: number): Moment {
  if (clock + SKEW_MS >= latest) return { clock, time: Math.max(clock, latest), lead: 0 };
  const table = own.table<readonly number[]>("clock");
  const leads = table.get("") ?? NO_LEADS;
  let lead = Math.min(...leads.filter((each) => clock + each + SKEW_MS >= latest));
  if (lead === Infinity) {
    lead = latest - clock;
    table.set("", [...leads, lead].slice(-LEADS_KEPT));
  }
  return { clock, time: Math.max(clock + lead, latest), lead };
}
