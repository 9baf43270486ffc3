import type { CallEntry, CallRecord, Entry } from "../journal/entry.ts";
import type { Journal } from "../journal/journal.ts";
import { type Transaction, Want } from "../journal/transaction.ts";
import { digestOf } from "../json.ts";
import type { Grounds, Meter } from "../policy/monitor/monitor.ts";
import { CountedObservation, StepObservation } from "../policy/monitor/observation.ts";
import type { Rulebook, RuleMonitor } from "../policy/monitor/rulebook.ts";
import { type HistoryStep, type Leaf, NO_MATCH } from "../policy/monitor/step.ts";
import type { Rule } from "../policy/rule.ts";
import type { Catalog } from "../resources/parse.ts";
import { DOUBT, leasesOf, stateOf } from "../state/rules.ts";
import { CatchUp } from "./catch-up.ts";
import { Leases } from "./lease.ts";
import { replay } from "./replay.ts";
import { readCall } from "./stored-step.ts";

/** A rule that fires at a step. */
export interface Firing extends Grounds {
  readonly rule: Rule;
  /** It was edited, and the journal lacks what it would need to know. */
  readonly inDoubt?: boolean;
  /** Another server holds its state for a command, or died holding it. */
  readonly leased?: boolean;
}

/** How a rule stands in one thread. */
export interface RuleStatus {
  readonly rule: Rule;
  readonly inDoubt: boolean;
  /** One for each `seen`, `count` and `sum`: the state of a finite rule. */
  readonly totals: readonly (number | string)[];
  readonly meters: readonly Meter[];
}

export interface Alert {
  readonly rule: string;
  readonly description: string | undefined;
  readonly principal: string;
  readonly thread: string;
  /** The tool or event of the step at which the rule fired, and that step's position in the journal. */
  readonly name: string;
  readonly step: number;
  readonly time: number;
}

const NONE: readonly never[] = [];

/** Where rules meet the journal: it tests steps against them, and has them remember the steps that happen. */
export class History {
  readonly rulebook: Rulebook;
  /** Whether any rule depends on earlier steps. */
  readonly remembers: boolean;
  readonly leases: Leases;
  readonly #catalog: Catalog;
  readonly #journal: Journal;
  readonly #onAlert: (alert: Alert) => void;
  readonly #thread: CatchUp;
  readonly #principal: CatchUp;
  /** The replays that are under way, by scope, so that calls share them. */
  readonly #replays = new Map<string, Promise<undefined>>();

  constructor(rulebook: Rulebook, catalog: Catalog, journal: Journal, onAlert: (alert: Alert) => void) {
    this.rulebook = rulebook;
    this.#catalog = catalog;
    this.#journal = journal;
    this.#onAlert = onAlert;
    this.leases = new Leases(rulebook);
    this.#thread = new CatchUp("thread", rulebook, catalog);
    this.#principal = new CatchUp("principal", rulebook, catalog);
    this.remembers = !(this.#thread.isEmpty && this.#principal.isEmpty);
  }

  /** Surrounds all work that tests or records steps: every rule is up to date before it, and every lease after it. */
  attend<T>(
    transaction: Transaction,
    work: (transaction: Transaction) => T,
    isKept: boolean,
    met: Want | undefined,
  ): T | Want {
    if (!this.#principal.enter(transaction)) return this.#replay(transaction, this.#principal);
    if (!this.#thread.enter(transaction)) return this.#replay(transaction, this.#thread);
    if (!this.leases.holders.size) return work(transaction);
    this.leases.refresh(transaction);
    const { position } = transaction;
    const result = work(transaction);
    return (isKept && this.leases.deliver(transaction, position, met)) || result;
  }

  /** A step as it would be if it were appended next. */
  observe(transaction: Transaction, step: HistoryStep): StepObservation {
    return new StepObservation(step, transaction.position + 1, transaction.time);
  }

  /** The `forbid` and `ask` rules that fire. */
  test(transaction: Transaction, seen: StepObservation): readonly Firing[] {
    const firings = fire(transaction, this.rulebook.stopping.find(seen.step), seen);
    return leasesOf(transaction).size ? this.#withLeased(transaction, seen, firings) : firings;
  }

  /**
   * The rules that would now stop a call that is already in the history, at `position`. `memory` names what a rule
   * remembers about it. A firing `isOwn` if the rule remembers the call itself, and nothing later.
   */
  retest(transaction: Transaction, step: HistoryStep, position: number) {
    const seen = new CountedObservation(step, transaction.position + 1, transaction.time);
    const remembering = this.rulebook.remembering.find(step);
    return this.test(transaction, seen).map((firing) => {
      const { rule } = firing;
      const monitor = remembering.find((each) => each.rule === rule);
      const readings = monitor?.readings(seen, stateOf(transaction, monitor)) ?? [];
      const isOwn =
        monitor?.isMovedBy(seen) && readings.every(({ evidence }) => (evidence?.position ?? 0) <= position);
      return { ...firing, isOwn, memory: digestOf(readings) };
    });
  }

  /** Adds a step to each `count` and `sum`, and to nothing else. For a trial that is then undone. */
  tally(transaction: Transaction, seen: StepObservation): void {
    const { step, position, time, name } = seen;
    const matches = (leaf: Leaf) =>
      leaf.role === "seen" || leaf.role === "since" ? NO_MATCH : seen.matches(leaf);
    for (const monitor of this.rulebook.remembering.find(step))
      monitor.advance(
        { position, time, name, matches, running: () => NO_MATCH },
        stateOf(transaction, monitor),
      );
  }

  /** Ends a call that will never report its outcome. */
  fail(transaction: Transaction, call: CallEntry): void {
    const { step } = readCall(this.#catalog, "failed", call);
    const seen = this.observe(transaction, { ...step, call: call.position });
    this.record(
      transaction,
      seen,
      transaction.append({ kind: "failed", tool: call.tool, call: call.position }),
      call,
    );
  }

  /** Makes an observed step, whose entry has just been appended, part of the history. */
  record(transaction: Transaction, seen: StepObservation, entry: Entry, call?: CallRecord): void {
    const { rulebook } = this;
    seen.position = entry.position;
    const alerts =
      seen.step.kind === "recalled" ? NONE : fire(transaction, rulebook.alerting.find(seen.step), seen);
    const remembering = rulebook.remembering.find(seen.step);
    for (const monitor of remembering) monitor.remember(seen, stateOf(transaction, monitor));
    this.pass(transaction, entry, call, remembering);
    for (const { rule } of alerts) {
      const alert = { rule: rule.name, name: seen.name, step: entry.position };
      const { thread, time } = transaction.append({ kind: "alert", ...alert });
      const principal = transaction.principal.owner;
      transaction.afterwards(() =>
        this.#onAlert({ ...alert, description: rule.description, principal, thread, time }),
      );
    }
  }

  /** For a step that no rule of this policy reacts to. Those of another version of it may. */
  pass(
    transaction: Transaction,
    entry: Entry,
    call?: CallRecord,
    reacting: readonly RuleMonitor[] = NONE,
  ): void {
    const step = { entry, call };
    this.leases.note(transaction, step, reacting);
    this.#principal.pass(transaction, step);
    this.#thread.pass(transaction, step);
  }

  status(transaction: Transaction): RuleStatus[] {
    return this.rulebook.monitors.map((monitor) => {
      const state = stateOf(transaction, monitor);
      const totals = monitor.totals(state, transaction.time).map(({ total }) => total);
      return {
        rule: monitor.rule,
        inDoubt: state.get(DOUBT) === true || this.leases.isAway(transaction, monitor),
        totals,
        meters: monitor.meters(state, transaction.time),
      };
    });
  }

  #replay(transaction: Transaction, rules: CatchUp): Want {
    const { owner, thread } = transaction[rules.kind];
    const key = JSON.stringify([owner, thread]);
    return new Want(() => {
      const replayed =
        this.#replays.get(key) ??
        replay(this.#journal, rules, owner, thread).finally(() => this.#replays.delete(key));
      this.#replays.set(key, replayed);
      return replayed;
    });
  }

  /** No step may be decided on state that is kept elsewhere, nor change it, whoever says yes. */
  #withLeased(
    transaction: Transaction,
    seen: StepObservation,
    firings: readonly Firing[],
  ): readonly Firing[] {
    const touched = this.rulebook.monitors.filter(
      (monitor) =>
        this.leases.isAway(transaction, monitor) &&
        monitor.leaves.some(
          (leaf) => leaf.role !== "now" && seen.matches(leaf).length + seen.running(leaf).length,
        ),
    );
    return [
      ...firings.filter(({ rule }) => !touched.some((monitor) => monitor.rule === rule)),
      ...touched.map(
        ({ rule }): Firing => ({ rule: { ...rule, effect: "forbid" }, until: Infinity, leased: true }),
      ),
    ];
  }
}

function fire(
  transaction: Transaction,
  monitors: readonly RuleMonitor[],
  seen: StepObservation,
): readonly Firing[] {
  let firings: readonly Firing[] = NONE;
  for (const monitor of monitors) {
    if (!monitor.isTriggeredBy(seen)) continue;
    const { rule } = monitor;
    const state = stateOf(transaction, monitor);
    const grounds = state.get(DOUBT) ? { until: Infinity, inDoubt: true } : monitor.testBothWays(seen, state);
    if (grounds) firings = [...firings, { ...grounds, rule }];
  }
  return firings;
}
