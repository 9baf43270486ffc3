import type { Phase } from "../rule.ts";
import { matchFields } from "./match-fields.ts";
import { NeedMatcher } from "./match-needs.ts";
import {
  awaitsOutcome,
  type HistoryStep,
  type Leaf,
  type Match,
  NO_MATCH,
  type Observation,
  PLAIN_MATCH,
} from "./step.ts";

export const PHASES: Record<HistoryStep["kind"], readonly Phase[]> = {
  call: ["admitted"],
  items: ["admitted"],
  done: ["done"],
  failed: ["failed"],
  denied: ["denied"],
  event: [],
  recalled: ["admitted", "done"],
};

/** A real step, matched against each event at most once. */
export class StepObservation implements Observation {
  readonly step: HistoryStep;
  readonly time: number;
  position: number;
  /** Set once an event has asked for a field that the journal did not keep. */
  lacks = false;
  #matched: Map<Leaf, readonly Match[]> | undefined;

  constructor(step: HistoryStep, position: number, time: number) {
    this.step = step;
    this.position = position;
    this.time = time;
  }

  get name(): string {
    return this.step.name;
  }

  get call(): number | undefined {
    return this.step.call;
  }

  matches(leaf: Leaf): readonly Match[] {
    const { event } = leaf;
    const { kind } = this.step;
    if (kind === "recalled" && !leaf.restricts) return NO_MATCH;
    if (event.kind === "any") return PLAIN_MATCH;
    if (event.kind === "emitted" ? kind !== "event" : !PHASES[kind].includes(event.phase)) return NO_MATCH;
    let matches = this.#matched?.get(leaf);
    if (!matches) {
      matches = this.#match(leaf, this.step.result, leaf.restricts);
      if (matches.length) this.#matched = (this.#matched ?? new Map()).set(leaf, matches);
    }
    return matches;
  }

  running(leaf: Leaf): readonly Match[] {
    return this.step.kind === "call" && awaitsOutcome(leaf) ? this.#match(leaf, null, true) : NO_MATCH;
  }

  #match({ event, role }: Leaf, result: HistoryStep["result"], restricts: boolean): readonly Match[] {
    const { kind, name, needs, fields } = this.step;
    if (event.kind === "any") return PLAIN_MATCH;
    if (event.kind === "resource") {
      const matcher = NeedMatcher.of(event);
      return restricts ? matcher.overlapping(needs) : matcher.inside(needs);
    }
    if (event.kind === "call" ? kind === "items" || (event.tool ?? name) !== name : event.name !== name)
      return NO_MATCH;
    let lacking = false;
    const matches = matchFields(event, fields, result, restricts, () => {
      lacking = this.lacks = true;
    });
    // A rule that starts late knows nothing of such a step, except that it may have ended an excuse.
    return lacking && role !== "since" ? NO_MATCH : matches;
  }
}
