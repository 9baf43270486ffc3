import { StepObservation } from "../policy/monitor/observation.ts";
import type { Rulebook, RuleMonitor } from "../policy/monitor/rulebook.ts";
import type { HistoryStep, Leaf, State } from "../policy/monitor/step.ts";
import { isPerGroup } from "../policy/parts.ts";
import type { Rule } from "../policy/rule.ts";
import { type Gap, lacking } from "./gaps.ts";

/** Where and when a step took place. `at` is its position in the journal, or its line in a trace. */
export interface Place {
  readonly principal: string;
  readonly thread: string;
  readonly time: number;
  readonly at: number;
}

/** Set in a rule's state once it has missed something that it would have remembered. */
const UNSURE = "\0unsure";

/** A policy's monitors with their state in memory, and an account of what they could not be told. */
export class Stage {
  readonly gaps = new Map<string, Gap>();
  /** How often each rule has fired. */
  readonly firings = new Map<string, number>();
  readonly #rulebook: Rulebook;
  /** By rule and principal, then by thread. */
  readonly #states = new Map<string, Map<string, Map<string, unknown>>>();
  readonly #times = new Map<string, number>();
  /** The latest step of each gap. */
  readonly #noted = new Map<string, string>();
  #position = 0;

  constructor(rulebook: Rulebook) {
    this.#rulebook = rulebook;
    for (const { name } of rulebook.policy.rules) this.firings.set(name, 0);
  }

  /** The rules that would stop a step, and those of which that cannot be told. */
  test(place: Place, step: HistoryStep): { fired: Rule[]; unsure: Rule[] } {
    return this.#fire(place, this.#observe(place, step), this.#rulebook.stopping.find(step));
  }

  /** Makes a step part of the history, and returns the position by which its outcome names it. */
  record(place: Place, step: HistoryStep): number {
    const seen = this.#observe(place, step);
    if (step.kind !== "recalled") this.#fire(place, seen, this.#rulebook.alerting.find(step));
    for (const monitor of this.#rulebook.remembering.find(step)) {
      const state = this.#state(place, monitor);
      if (this.#lacks(place, step, monitor, ({ role }) => role !== "trigger")) state.set(UNSURE, true);
      monitor.remember(seen, state);
    }
    return ++this.#position;
  }

  reset(principal: string, rule: string): void {
    this.#states.delete(`${rule}\0${principal}`);
  }

  /** Counts a step once, though it is both tested and recorded. */
  note({ principal, at }: Place, rule: string, name: string, lacks: string): void {
    const key = JSON.stringify([rule, name, lacks]);
    if (this.#noted.get(key) === `${at} ${principal}`) return;
    this.#noted.set(key, `${at} ${principal}`);
    const gap = this.gaps.get(key) ?? { rule, name, lacks, steps: 0, principal, at };
    this.gaps.set(key, { ...gap, steps: gap.steps + 1 });
  }

  #fire(place: Place, seen: StepObservation, monitors: readonly RuleMonitor[]) {
    const [fired, unsure]: [Rule[], Rule[]] = [[], []];
    for (const monitor of monitors) {
      const { rule } = monitor;
      // The journal has neither a thread's context nor the other members of its groups.
      const isUnknowable = isPerGroup(rule) || !monitor.hasBoundsIn(undefined);
      const blind = isUnknowable || this.#lacks(place, seen.step, monitor, () => true);
      const triggered = monitor.isTriggeredBy(seen);
      const state = this.#state(place, monitor);
      if (
        triggered ? blind || state.get(UNSURE) : blind && lacking(monitor.leaves[0] as Leaf, seen.step).length
      ) {
        unsure.push(rule);
      } else if (triggered && monitor.testBothWays(seen, state)) {
        fired.push(rule);
        this.firings.set(rule.name, (this.firings.get(rule.name) ?? 0) + 1);
      }
    }
    return { fired, unsure };
  }

  #lacks(place: Place, step: HistoryStep, monitor: RuleMonitor, counts: (leaf: Leaf) => boolean): boolean {
    const lacks = monitor.leaves.flatMap((leaf) => (counts(leaf) ? lacking(leaf, step) : []));
    for (const each of lacks) this.note(place, monitor.rule.name, step.name, each);
    return lacks.length > 0;
  }

  /** As in a journal, a principal's time never steps back. */
  #observe({ principal, time }: Place, step: HistoryStep): StepObservation {
    const latest = Math.max(time, this.#times.get(principal) ?? time);
    this.#times.set(principal, latest);
    return new StepObservation(step, this.#position + 1, latest);
  }

  /** It takes no room until something is set, since most rules never concern most threads. */
  #state({ principal, thread }: Place, { rule }: RuleMonitor): State {
    const owner = `${rule.name}\0${principal}`;
    const scope = rule.scope === "thread" ? thread : "";
    let values = this.#states.get(owner)?.get(scope);
    return {
      get: (key) => values?.get(key),
      keys: () => values?.keys() ?? [],
      set: (key, value) => {
        if (value === undefined) return void values?.delete(key);
        if (!values) {
          const threads = this.#states.get(owner) ?? new Map();
          values = new Map();
          this.#states.set(owner, threads.set(scope, values));
        }
        values.set(key, value);
      },
    };
  }
}
