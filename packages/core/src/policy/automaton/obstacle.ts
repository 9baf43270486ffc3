/** Exploring stops at once past one of these. The rule is still enforced: it only has no table. */
export const AUTOMATON_LIMITS = {
  /** Events in the rule. */
  events: 64,
  /** Windows that are turned into deadlines. */
  windows: 8,
  /** The bound of a `count` of needs, since one step may bring any number up to it. */
  needs: 200,
  /** Kinds of step that the rule can tell apart. */
  letters: 4_096,
  /** States of the monitor, before they are merged. */
  states: 10_000,
  /** Those states times the letters. */
  transitions: 100_000,
} as const;

/** Why a rule has no automaton. */
export interface Obstacle {
  readonly code: "variable" | "window" | "sum" | "too-large";
  readonly message: string;
}

export class TooLarge extends Error {}

export function checkSize(what: keyof typeof AUTOMATON_LIMITS, size: number): void {
  if (size > AUTOMATON_LIMITS[what]) {
    throw new TooLarge(`It is finite, but has more than ${AUTOMATON_LIMITS[what]} ${what}.`);
  }
}
