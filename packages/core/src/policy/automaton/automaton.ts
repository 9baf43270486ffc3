import type { Phase } from "../rule.ts";

/** The smallest table that gives a rule's verdicts. It is plain JSON. State 0 is the start. */
export interface Automaton {
  /** The distinct events of the rule. Column 0 is the rule's own. */
  readonly columns: readonly AutomatonColumn[];
  /** Simplest first. Letter 0 is a step that the rule has nothing to do with. */
  readonly letters: readonly Letter[];
  /** By state, then letter: where the step leads if it is recorded. A refused call is recorded as `denied`. */
  readonly next: readonly (readonly number[])[];
  /** By state, then letter. */
  readonly fires: readonly (readonly boolean[])[];
  /** Empty unless the `deadlines` option is set. */
  readonly deadlines: readonly Deadline[];
}

export interface AutomatonColumn {
  /** As policy text. Where an event both restricts and excuses, the one that doubt matches starts with "perhaps". */
  readonly label: string;
  /** Whether a step that is in doubt matches. */
  readonly restricts: boolean;
  /** More matches in one step are read as this many. */
  readonly most: number;
}

/** All the steps that look the same to the rule. */
export interface Letter {
  /** That of one such step. */
  readonly phase: Phase | "emitted";
  /** By column: 0 or 1 for a call or an emitted event, and the number of matching needs for a resource event. */
  readonly matches: readonly number[];
}

/** A timer for one `seen … within`. */
export interface Deadline {
  /** Milliseconds. */
  readonly within: number;
  /** By state, then letter: whether this step starts the timer anew. */
  readonly restarts: readonly (readonly boolean[])[];
  /** The letter to take before a step that comes more than `within` after the latest start. Twice does no harm. */
  readonly letter: number;
}

/** All the letters that lead from one state to another with one verdict: an arrow in a picture. */
export interface Transition {
  readonly from: number;
  readonly to: number;
  readonly fires: boolean;
  readonly letters: readonly number[];
  readonly label: string;
}

export interface RuleWarning {
  readonly code: "never-fires" | "always-true" | "trips-itself";
  readonly message: string;
  /** For `trips-itself`. */
  readonly tool?: string;
}
