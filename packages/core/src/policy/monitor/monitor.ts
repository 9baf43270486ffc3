import { type Exact, toExact } from "../../resources/exact.ts";
import { propertyOf } from "../../resources/template.ts";
import type { Anchor, Condition, Past, Rule, RuleEvent, Tally } from "../rule.ts";
import { type Amount, type Evidence, NOTHING, plus } from "./amounts.ts";
import { compares } from "./binding.ts";
import { Keys, UNKNOWN } from "./keys.ts";
import { atMost, Memory, type Reading } from "./memory.ts";
import { type AnchorTest, PastTracker, Scene } from "./past.ts";
import {
  awaitsOutcome,
  type Binding,
  type Leaf,
  type Observation,
  type State,
  UNBOUND,
  variablesOf,
} from "./step.ts";
import { type Homes, homesOf, respeller } from "./values.ts";

/** Why a condition has the value that it has. */
export interface Grounds {
  readonly evidence?: Evidence | undefined;
  /** When time alone changes the value. */
  readonly until: number;
  /** It rests on an amount that is not known, and will not be. */
  readonly isUnknown?: boolean | undefined;
  /** The `count` or `sum` that is over its bound, and how much of it is the step's own. */
  readonly budget?: { readonly own: Exact; readonly total: Exact; readonly bound: Exact } | undefined;
}

interface Formula {
  holds(scene: Scene, binding: Binding): boolean;
  grounds(scene: Scene, binding: Binding): Grounds;
}

/** The standing of one `count` or `sum`. */
export interface Meter {
  readonly tally: Tally;
  /** For a tally with variables: over all their values if it restricts, and zero if it excuses. */
  readonly total: Amount["total"];
  readonly inDoubt: boolean;
  readonly variables: readonly string[];
  /** For a tally with variables: what the rule reads for each binding that it remembers, in any order. */
  readonly each: readonly {
    /** In the order of `variables`. Absent where only a digest is kept. */
    readonly values: readonly string[] | undefined;
    readonly total: Amount["total"];
    readonly inDoubt: boolean;
  }[];
}

const SWEPT_PER_WRITE = 2_000;
const LASTING: Grounds = { until: Infinity };

/** One rule, compiled. It keeps no state of its own: `test` and `advance` are the whole step function. */
export class Monitor {
  readonly rule: Rule;
  /** Every event of the rule, its own first. */
  readonly leaves: Leaf[] = [];
  readonly pasts: PastTracker[] = [];
  readonly trackerOf = new Map<Past, PastTracker>();
  readonly #tallies = new Map<PastTracker, Tally>();
  readonly #boundByContext: readonly Tally[];
  readonly #variables: readonly string[];
  readonly #homes: Homes;
  readonly #trigger: Leaf;
  readonly #formula: Formula | undefined;

  constructor(rule: Rule) {
    this.rule = rule;
    this.#variables = variablesOf(rule.event);
    this.#homes = homesOf(rule);
    this.#trigger = this.#leaf(rule.event, true, "trigger");
    this.#formula = rule.condition && this.#compile(rule.condition, true);
    this.#boundByContext = [...this.#tallies.values()].filter(({ boundAt }) => boundAt);
  }

  isTriggeredBy(step: Observation): boolean {
    return step.matches(this.#trigger).length > 0;
  }

  /** The grounds on which the rule fires at a step, if it does. The state only loses what has expired or ended. */
  test(step: Observation, state: State): Grounds | undefined {
    const matches = step.matches(this.#trigger);
    const formula = this.#formula;
    if (!matches.length || !formula) return matches.length ? LASTING : undefined;
    const scene = this.#approach(step, state);
    let found: Grounds | undefined;
    for (const { binding } of matches) {
      if (!formula.holds(scene, binding)) continue;
      const grounds = formula.grounds(scene, binding);
      if (!found || grounds.until > found.until) found = grounds;
      if (found.until === Infinity) break;
    }
    return found;
  }

  /** What each past holds for the values that a step gives the rule's variables. */
  readings(step: Observation, state: State): Reading[] {
    return step
      .matches(this.#trigger)
      .flatMap(({ binding }) => this.pasts.map(({ memory }) => memory.read(state, binding, step.time)));
  }

  /** Whether the step, or its outcome, can change what the rule remembers. */
  isMovedBy(step: Observation): boolean {
    return this.leaves.some(
      (leaf) =>
        leaf.role !== "now" &&
        leaf.role !== "trigger" &&
        step.matches(leaf).length + step.running(leaf).length,
    );
  }

  advance(step: Observation, state: State): void {
    const scene = this.#approach(step, state);
    for (const change of this.pasts.map((past) => past.plan(scene))) change();
  }

  /** What each past amounts to now. For a rule with no variables, windows or sums, that is its whole state. */
  totals(state: State, time: number): Amount[] {
    return this.pasts.map(({ memory }) => {
      memory.expire(state, time);
      const { total, doubts } = memory.read(state, UNBOUND, time);
      return { total: atMost(total, memory.shape.ceiling), doubts };
    });
  }

  /** Whether the context has a number for every bound that comes from there. */
  hasBoundsIn(context: object | undefined): boolean {
    return this.#boundByContext.every((tally) => boundOf(tally, context) !== undefined);
  }

  /** Whether a total may hold steps that have left its window. */
  isBehind(state: State, time: number): boolean {
    return [...this.#tallies.keys()].some(({ memory }) => memory.isBehind(state, time));
  }

  /** Removes a good part of what time alone has ended, before a step at this place. Says whether more is left. */
  sweep(state: State & { readonly size: number }, now: Pick<Evidence, "position" | "time">): boolean {
    for (const { memory } of this.pasts) {
      memory.endOverdue(state, now);
      memory.expire(state, now.time, SWEPT_PER_WRITE);
      memory.dropLapsed(state, now.time);
    }
    // Marks of work that was done once, and lists of nothing, mean no more than an empty state does.
    const keys = state.size <= 3 * this.pasts.length ? [...state.keys()] : [];
    if (keys.every((key) => /^~\d+$/.test(key) || String(state.get(key)) === ""))
      for (const key of keys) state.set(key, undefined);
    return this.pasts.some(({ memory }) => memory.isBehind(state, now.time));
  }

  meters(state: State, time: number, context?: object): Meter[] {
    return [...this.#tallies].map(([past, written]) => {
      const tally = { ...written, bound: boundOf(written, context) ?? 0 };
      const { total, doubts } = past.memory.read(state, UNBOUND, time);
      const { variables } = past.memory.shape.keys;
      const each = (variables.length ? past.memory.readEach(state, state.keys(), time) : []).map(
        ([values, { total, doubts }]) => ({ values, total, inDoubt: doubts > 0 }),
      );
      return { tally, total, inDoubt: doubts > 0, variables, each };
    });
  }

  #approach(step: Observation, state: State): Scene {
    if (!state.isEmpty) for (const past of this.pasts) past.approach(step, state);
    return new Scene(step, state);
  }

  #leaf(event: RuleEvent, restricts: boolean, role: Leaf["role"]): Leaf {
    const leaf = {
      index: this.leaves.length,
      event,
      restricts,
      role,
      respell: respeller(event, this.#homes),
      latest: { step: undefined, matches: [] },
    };
    this.leaves.push(leaf);
    return leaf;
  }

  #keys(event: RuleEvent): Keys {
    const shared = variablesOf(event).filter((variable) => this.#variables.includes(variable));
    return new Keys(shared, this.#homes);
  }

  #compile(condition: Condition, restricts: boolean): Formula {
    switch (condition.kind) {
      case "not": {
        const { holds, grounds } = this.#compile(condition.operand, !restricts);
        return { holds: (scene, binding) => !holds(scene, binding), grounds };
      }
      case "and":
      case "or":
        return junction(
          condition.kind === "or",
          condition.operands.map((operand) => this.#compile(operand, restricts)),
        );
      case "now":
        return now(this.#leaf(condition.event, restricts, "now"), this.#keys(condition.event));
      case "seen":
        return measure(this.#track(condition.past, restricts, undefined), { compare: ">", bound: 0 }, false);
      default: {
        const past = this.#track(condition.past, restricts === condition.compare.startsWith(">"), condition);
        this.#tallies.set(past, condition);
        return measure(past, condition, true);
      }
    }
  }

  #track(past: Past, restricts: boolean, tally: Tally | undefined): PastTracker {
    const anchor = this.#anchor(past.anchor, restricts, tally ? "tally" : "seen");
    const since = past.since && this.#anchor(past.since, !restricts, "since");
    const memory = new Memory({
      id: this.pasts.length,
      restricts,
      keys: this.#keys(anchor.leaf.event),
      sinceKeys: since && this.#keys(since.leaf.event),
      within: past.within,
      latestOnly: !tally,
      ceiling: !tally
        ? 1
        : tally.kind === "count"
          ? Math.max(Math.floor(Number(tally.bound)), 0) + 1
          : undefined,
      anchorAwaits: awaitsOutcome(anchor.leaf),
      sinceAwaits: since !== undefined && awaitsOutcome(since.leaf),
    });
    const tracker = new PastTracker(memory, anchor, since, tally?.variable);
    this.pasts.push(tracker);
    this.trackerOf.set(past, tracker);
    return tracker;
  }

  #anchor({ event, condition }: Anchor, restricts: boolean, role: Leaf["role"]): AnchorTest {
    return {
      leaf: this.#leaf(event, restricts, role),
      holds: condition && this.#compile(condition, restricts).holds,
    };
  }
}

/** One operand with the `deciding` value decides, and the value lasts as long as any such operand does. */
function junction(deciding: boolean, operands: readonly Formula[]): Formula {
  return {
    holds: (scene, binding) =>
      operands.some((operand) => operand.holds(scene, binding) === deciding) === deciding,
    grounds(scene, binding) {
      const deciders = operands.filter((operand) => operand.holds(scene, binding) === deciding);
      const all = (deciders.length ? deciders : operands).map((operand) => operand.grounds(scene, binding));
      const until = (deciders.length ? Math.max : Math.min)(...all.map((each) => each.until));
      return {
        evidence: all.find((each) => each.evidence)?.evidence,
        until,
        isUnknown: all.some((each) => each.isUnknown),
        budget: all.find((each) => each.budget)?.budget,
      };
    },
  };
}

function now(leaf: Leaf, keys: Keys): Formula {
  const { restricts } = leaf;
  const keysAt = new WeakMap<Scene, Set<string>>();
  return {
    holds(scene, binding) {
      const matches = scene.step.matches(leaf);
      if (!matches.length || !keys.variables.length) return matches.length > 0;
      const present =
        keysAt.get(scene) ??
        new Set(
          matches.flatMap((match) =>
            restricts ? keys.filed(match.binding).map((key) => keys.family(key)) : keys.own(match.binding),
          ),
        );
      keysAt.set(scene, present);
      if (restricts) return keys.consults(binding).some((key) => present.has(keys.family(key)));
      const key = keys.own(binding);
      return key !== UNKNOWN && present.has(key);
    },
    grounds: () => LASTING,
  };
}

function measure(
  past: PastTracker,
  limit: Pick<Tally, "compare" | "bound" | "boundAt">,
  atHand: boolean,
): Formula {
  const { memory } = past;
  const { compare } = limit;
  const inDoubt = memory.shape.restricts ? Infinity : -Infinity;
  function withOwn(earlier: Amount, scene: Scene, binding: Binding): Amount {
    let amount = earlier;
    for (const key of atHand && scene.sharesOf(past).size ? memory.keysFor(binding) : []) {
      const share = scene.shareOf(past, key);
      // The `since` event may have come while the call of this outcome ran.
      const isVoid = share && scene.step.call !== undefined && memory.mayHaveEnded(scene.state, share.enders);
      amount = plus(amount, isVoid ? { ...share, total: 0 } : share);
    }
    return amount;
  }
  function verdict(earlier: Amount, scene: Scene, binding: Binding): boolean {
    const { total, doubts } = withOwn(earlier, scene, binding);
    return compares(doubts ? inDoubt : total, compare, boundOf(limit, scene.step.context) ?? 0);
  }
  return {
    holds: (scene, binding) => verdict(memory.read(scene.state, binding, scene.step.time), scene, binding),
    grounds(scene, binding) {
      const { state, step } = scene;
      const reading = memory.read(state, binding, step.time);
      const value = verdict(reading, scene, binding);
      // Steps only ever leave a window, so a total that is too low stays so.
      if (value !== compare.startsWith(">")) return LASTING;
      const until = memory.lapsesAt(
        state,
        binding,
        step.time,
        (rest) => verdict(rest, scene, binding) === value,
      );
      const { total, doubts } = withOwn(reading, scene, binding);
      const bound = boundOf(limit, step.context) ?? 0;
      const budget =
        atHand && !doubts ? { own: withOwn(NOTHING, scene, binding).total, total, bound } : undefined;
      return { evidence: reading.evidence, until, budget, isUnknown: reading.doubts > 0 && !reading.running };
    },
  };
}

function boundOf(
  { bound, boundAt }: Pick<Tally, "bound" | "boundAt">,
  context: object | undefined,
): Exact | undefined {
  return boundAt
    ? toExact(boundAt.reduce((value: unknown, name) => propertyOf(Object(value), name), context))
    : bound;
}
