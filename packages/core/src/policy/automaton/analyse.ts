import type { Exact } from "../../resources/exact.ts";
import { printEvent } from "../language/print-rule.ts";
import { Monitor } from "../monitor/monitor.ts";
import { StepObservation } from "../monitor/observation.ts";
import type { HistoryStep } from "../monitor/step.ts";
import type { Rule, RuleEvent } from "../rule.ts";
import { Alphabet } from "./alphabet.ts";
import type { Automaton, RuleWarning } from "./automaton.ts";
import { explore } from "./explore.ts";
import { whyNotFinite } from "./finite.ts";
import { minimise } from "./minimise.ts";
import { checkSize, type Obstacle, TooLarge } from "./obstacle.ts";
import { shortestTrace, type TraceStep } from "./shortest-trace.ts";
import { type Toolbox, warningsOf } from "./warnings.ts";
import { type Window, withoutWindows } from "./windows.ts";

export interface AnalysisOptions {
  /** `guard.vocabulary`, whose tools are tried against the rule for the `trips-itself` warning. */
  readonly vocabulary?: Toolbox;
  /** Treats the end of each `seen … within` as one more letter, which whoever runs the table must supply. */
  readonly deadlines?: boolean;
  /** Assumes that a step has one need at most, as in the kernel. A letter is then a set of columns. */
  readonly singleNeeds?: boolean;
}

export interface FiniteAnalysis {
  readonly obstacle?: undefined;
  readonly automaton: Automaton;
  readonly warnings: readonly RuleWarning[];
  /** Absent if the rule can never fire. */
  readonly shortestTrace: readonly TraceStep[] | undefined;
  /** The rule that the table is of: the one given, with its windows replaced by events. */
  readonly rule: Rule;
  /** For each of the automaton's deadlines. */
  readonly windows: readonly Window[];
  /** The event of each column. */
  readonly events: readonly RuleEvent[];
  /** The column of an event of `rule`. */
  columnOf(event: RuleEvent): number;
  /** The letter of a step, given its matches by column. Absent if no step can match so: refuse it. */
  letterOf(matches: readonly number[]): number | undefined;
  /** The letter of a real step. Absent for one that only a transcript vouches for, and that doubt makes unlike any. */
  letterAt(step: HistoryStep): number | undefined;
  /** Where a live monitor stands, from its `totals` in `thread.rules()`. May be absent while the outcome of a call is in doubt. */
  stateOf(totals: readonly Exact[]): number | undefined;
  /** The totals of one monitor that stands there. */
  totalsOf(state: number): readonly number[];
}

export type RuleAnalysis = FiniteAnalysis | { readonly obstacle: Obstacle; readonly automaton?: undefined };

/** A rule's minimised automaton and what follows from it, or why it has none. */
export function analyseRule(rule: Rule, options: AnalysisOptions = {}): RuleAnalysis {
  const obstacle = whyNotFinite(rule, options.deadlines ?? false);
  try {
    return obstacle ? { obstacle } : analyseFinite(rule, options);
  } catch (error) {
    if (error instanceof TooLarge) return { obstacle: { code: "too-large", message: error.message } };
    throw error;
  }
}

function analyseFinite(written: Rule, { vocabulary, singleNeeds = false }: AnalysisOptions): FiniteAnalysis {
  const { rule, windows } = withoutWindows(written);
  const original = new Monitor(written);
  checkSize("events", original.leaves.length);
  const monitor = new Monitor(rule);
  const alphabet = new Alphabet(rule, monitor.leaves, singleNeeds);
  const { columns, letters } = alphabet;

  // A timer restarts where an alert on its anchor would fire, so that is explored beside the rule.
  const restarts = windows.map(({ anchor }) => new Monitor({ ...rule, effect: "alert", ...anchor }));
  const explored = explore([monitor, ...restarts], alphabet, (state) =>
    keyOf(
      monitor,
      monitor.totals(state, 0).map(({ total }) => total),
    ),
  );
  const { next, output, merged } = minimise(explored);
  const keys: string[] = [];
  for (const [key, number] of explored.numbers) keys[merged[number] as number] ??= key;
  const bit = (at: number) => output.map((row) => row.map((bits) => !!((bits >> at) & 1)));

  const texts = columns.map(({ event }) => printEvent(event));
  const automaton: Automaton = {
    columns: columns.map(({ restricts, most }, at) => {
      const text = texts[at] as string;
      const twice = texts.indexOf(text) !== texts.lastIndexOf(text);
      return { label: twice && restricts ? `perhaps ${text}` : text, restricts, most };
    }),
    letters,
    next,
    fires: bit(0),
    deadlines: windows.map(({ within, end }, at) => ({
      within,
      restarts: bit(at + 1),
      letter: alphabet.find(({ event }) => Number(event === end)) as number,
    })),
  };
  return {
    automaton,
    warnings: warningsOf(rule, automaton, alphabet, vocabulary),
    shortestTrace: shortestTrace(automaton, alphabet),
    rule,
    windows,
    events: columns.map(({ event }) => event),
    columnOf: (event) => alphabet.columnOf(event),
    letterOf: (matches) => alphabet.find((_, at) => matches[at] ?? 0),
    letterAt(step) {
      const seen = new StepObservation(step, 0, 0);
      return alphabet.find((column) => new Set(seen.matches(column).map(({ unit }) => unit)).size);
    },
    stateOf: (totals) => merged[explored.numbers.get(keyOf(original, totals)) ?? -1],
    totalsOf: (state) => keys[state]?.split(",").map(Number) ?? [],
  };
}

/** One number for each past as it was written. A window makes two of a `seen`, and both must hold. */
function keyOf({ pasts }: Monitor, totals: readonly Exact[]): string {
  const least = new Map<RuleEvent, number>();
  for (const [at, { anchor, memory }] of pasts.entries()) {
    const { event } = anchor.leaf;
    least.set(event, Math.min(Number(totals[at]), least.get(event) ?? memory.shape.ceiling ?? 1));
  }
  return [...least.values()].join();
}
