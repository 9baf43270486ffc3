// What two years of use should come to: the rules, their edits, and the reference's verdict where clocks have stepped.
import { LIMITS } from "../../limits.ts";
import type { Rule } from "../../policy/rule.ts";
import { fires } from "../../policy/test/reference.ts";
import type { Step } from "../../policy/test/reference-match.ts";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** The forms that deploys give each rule, its longest window, and the steps that it reads. `#` is a bound. */
export const RULES: Record<string, { forms: string[]; window: number; reads: string }> = {
  cap: {
    forms: [
      "per principal: forbid call pay when sum $a of call pay(amount: $a) within 24h > #00",
      "per principal: forbid call pay(id: $i) when sum $a of call pay(id: $i, amount: $a) within 3d > #00",
    ],
    window: 3 * DAY,
    reads: "pay",
  },
  budget: {
    forms: [
      "per org: forbid call pay when sum $a of call pay(amount: $a) within 5d > #50",
      "per org: forbid call pay when count done call pay within 2d > #",
    ],
    window: 5 * DAY,
    reads: "pay",
  },
  rest: {
    forms: ["per principal: forbid call pay(to: $t) when seen done call pay(to: $t) within 30m"],
    window: HOUR,
    reads: "pay",
  },
  present: {
    forms: ["15m", "2h"].map((window) => `per thread: forbid call mail unless seen spoke within ${window}`),
    window: 2 * HOUR,
    reads: "spoke",
  },
  secret: { forms: ["per thread: forbid call post when seen call open"], window: Infinity, reads: "open" },
  eyes: {
    forms: ["50d", "60d"].map(
      (window) =>
        `per principal: forbid call approve(id: $i) when seen call enter(ids[*]: $i) within ${window}`,
    ),
    window: 60 * DAY,
    reads: "enter",
  },
  twice: {
    forms: ["per org: forbid call approve(id: $i) when count call enter(ids[*]: $i) within 70d > 1"],
    window: 70 * DAY,
    reads: "enter",
  },
};

/** True time, with the sums of the steps that the servers' clock has taken forward and back. */
export interface Moment {
  readonly time: number;
  readonly ahead: number;
  readonly behind: number;
}

export interface Happening extends Step, Moment {
  readonly principal: string;
  readonly org: string;
}

/** A step forward cannot be told from time passing, and a step back hides as much time as it takes back. */
export const AGES = {
  most: (then: Moment, now: Moment) => now.time - then.time + now.ahead - then.ahead,
  least: (then: Moment, now: Moment) => Math.max(now.time - then.time - (now.behind - then.behind), 0),
};

/** The reference's verdict with the earlier steps as old as they may seem, and as young. Mostly these are one. */
export function verdicts(rule: Rule, history: readonly Happening[], step: Happening): boolean[] {
  const { window = 0, reads } = RULES[rule.name] ?? {};
  const scope = rule.scope as "thread" | "principal" | "org";
  const earlier = history.filter(
    (each) => each.name === reads && each[scope] === step[scope] && step.time - each.time < window + DAY,
  );
  return Object.values(AGES).map((ageOf) => {
    const timed = new Map<Step | undefined, Step>();
    for (const each of earlier)
      timed.set(each, { ...each, time: step.time - ageOf(each, step), of: timed.get(each.of) });
    const trace = [...timed.values()];
    const ended = new Set(trace.map(({ of }) => of));
    const overdue = trace
      .filter((call) => call.kind === "admitted" && !ended.has(call))
      .map((of): Step => ({ ...of, kind: "done", of, time: of.time + LIMITS.callDuration }))
      .filter(({ time }) => time < step.time);
    return fires(rule, [...trace, ...overdue, step], ["other"]);
  });
}
