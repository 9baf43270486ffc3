import type { Scope, Table } from "../journal/scope.ts";
import type { Transaction } from "../journal/transaction.ts";
import { digestOf } from "../json.ts";
import { StepObservation } from "../policy/monitor/observation.ts";
import type { Rulebook, RuleMonitor } from "../policy/monitor/rulebook.ts";
import type { Rule } from "../policy/rule.ts";
import type { Catalog } from "../resources/parse.ts";
import { readStep, type StoredStep } from "./stored-step.ts";

/** Which rules' state is up to date in a scope. Servers with different policies take turns at it. */
interface Standing {
  /** The rules of this policy have seen every step. */
  readonly policy: string;
  /** The scope has no step before this position. */
  readonly first: number;
  /** Other rules, by hash, with the position up to which each has. */
  readonly behind?:
    | Readonly<Record<string, { readonly position: number; readonly time: number }>>
    | undefined;
  /** The backlog holds every step after `from`, so that those rules can catch up without reading the journal. */
  readonly backlog?: { readonly from: number; readonly length: number } | undefined;
}

/** Rule names by hash. */
type Names = Readonly<Record<string, string>>;

/** The positions that some rules have to read from the journal: after the first, up to the second. */
export interface Gap {
  readonly after: number;
  readonly upTo: number;
}

/** Undoes a transaction, because the journal has to be read first and no transaction can wait for that. */
export class RulesBehind extends Error {
  readonly rules: RuleScope;

  constructor(rules: RuleScope) {
    super("Rules have to catch up with the journal.");
    this.rules = rules;
  }
}

export const RESETS = "resets";
export const DOUBT = "doubt";
const BACKLOG_LENGTH = 256;
/** The state of a rule that no server has used for this long is removed. It could only come back as a new rule's. */
const KEPT_FOR_MS = 30 * 86_400_000;

/** The rules of a policy that keep their state per thread, or those that keep it per principal. */
export class RuleScope {
  readonly kind: Rule["scope"];
  readonly #rulebook: Rulebook;
  readonly #catalog: Catalog;
  readonly #monitors: readonly RuleMonitor[];
  readonly #names: Names;
  readonly #id: string;

  constructor(kind: Rule["scope"], rulebook: Rulebook, catalog: Catalog) {
    this.kind = kind;
    this.#rulebook = rulebook;
    this.#catalog = catalog;
    this.#monitors = rulebook.monitors.filter(({ rule, pasts }) => rule.scope === kind && pasts.length);
    this.#names = Object.fromEntries(this.#monitors.map(({ hash, rule }) => [hash, rule.name]));
    this.#id = this.#monitors.length ? digestOf(this.#names).slice(0, 20) : "";
  }

  get isEmpty(): boolean {
    return !this.#id;
  }

  /** Brings these rules up to date and makes them the scope's current ones, or throws `RulesBehind`. */
  enter(transaction: Transaction): Standing {
    const standing = this.#table(transaction).get("");
    if (standing?.policy === this.#id) return standing;
    const policies = policiesOf(transaction);
    if (this.#id && !policies.get(this.#id)) policies.set(this.#id, this.#names);
    if (!standing) return this.#put(transaction, { policy: this.#id, first: transaction.position + 1 });
    const lagging = this.#lagging(transaction, standing);
    if (!lagging.size) return this.#handOver(transaction, standing, this.#id);
    const { backlog } = standing;
    if (!backlog || Math.min(...lagging.values()) < backlog.from) throw new RulesBehind(this);
    const steps = [...backlogOf(transaction[this.kind]).values()];
    this.#apply(
      transaction,
      lagging,
      steps.sort((a, b) => a.entry.position - b.entry.position),
    );
    return this.#handOver(transaction, this.#dropBacklog(transaction, standing), this.#id);
  }

  /** Keeps a step for the rules that are behind. One that our own rules ignore never waits for them to catch up. */
  pass(transaction: Transaction, step: StoredStep): void {
    let standing = this.#table(transaction).get("");
    if (standing?.policy && standing.policy !== this.#id) {
      standing = this.#handOver(transaction, standing, "", step.entry.position - 1);
    }
    const backlog = standing?.backlog;
    if (!standing || !backlog) return;
    if (backlog.length === BACKLOG_LENGTH)
      return void this.#put(transaction, this.#dropBacklog(transaction, standing));
    const { write: _, ...entry } = step.entry;
    backlogOf(transaction[this.kind]).set(String(backlog.length), { entry, call: step.call });
    this.#put(transaction, { ...standing, backlog: { ...backlog, length: backlog.length + 1 } });
  }

  /** Starts a backlog, so that no step from now on is missed, and says what lies before it. */
  openGap(transaction: Transaction): Gap | undefined {
    const standing = this.#table(transaction).get("");
    const lagging = standing && this.#lagging(transaction, standing);
    if (!standing || !lagging?.size) return undefined;
    const { backlog = { from: transaction.position, length: 0 } } = standing;
    this.#put(transaction, { ...standing, backlog });
    this.#note(transaction, lagging);
    return { after: Math.min(...lagging.values()), upTo: backlog.from };
  }

  /** Replays the steps of a gap, less any up to `pruned`. */
  fillGap(
    transaction: Transaction,
    { after, upTo }: Gap,
    steps: readonly StoredStep[],
    pruned: number,
  ): void {
    const standing = this.#table(transaction).get("");
    if (!standing) return;
    const due = [...this.#lagging(transaction, standing)].filter(([, at]) => after <= at && at < upTo);
    if (!due.length) return;
    const lagging = new Map(due);
    for (const [monitor, at] of lagging) if (at < pruned) noteLack(transaction, monitor);
    this.#apply(transaction, lagging, steps);
    const reached = due.map(([{ hash }]) => [hash, { position: upTo, time: transaction.time }]);
    this.#put(transaction, { ...standing, behind: { ...standing.behind, ...Object.fromEntries(reached) } });
    this.#note(transaction, lagging);
  }

  #lagging(transaction: Transaction, { policy, first, behind }: Standing): Map<RuleMonitor, number> {
    const current = policiesOf(transaction).get(policy) ?? {};
    const resets = transaction.principal.table<number>(RESETS);
    const reached = ({ hash }: RuleMonitor) =>
      Math.max(behind?.[hash]?.position ?? first - 1, resets.get(hash) ?? 0);
    return new Map(
      this.#monitors.flatMap((monitor) => (monitor.hash in current ? [] : [[monitor, reached(monitor)]])),
    );
  }

  #apply(
    transaction: Transaction,
    lagging: ReadonlyMap<RuleMonitor, number>,
    steps: readonly StoredStep[],
  ): void {
    for (const stored of steps) {
      const { entry } = stored;
      // The journal has only some of a command's steps.
      if (entry.kind === "lease") {
        for (const [monitor, at] of lagging)
          if (at < entry.position && entry.rules.includes(monitor.rule.name)) noteLack(transaction, monitor);
      }
      const read = readStep(this.#catalog, stored);
      if (!read) continue;
      const { position, time } = entry;
      for (const monitor of read.whole ? this.#rulebook.remembering.find(read.step) : lagging.keys()) {
        if (position <= (lagging.get(monitor) ?? Infinity)) continue;
        const seen = new StepObservation(read.step, position, time);
        monitor.remember(seen, stateOf(transaction, monitor));
        if (seen.lacks || !read.whole) noteLack(transaction, monitor);
      }
    }
  }

  #handOver(
    transaction: Transaction,
    standing: Standing,
    policy: string,
    position = transaction.position,
  ): Standing {
    const policies = policiesOf(transaction);
    const coming = policies.get(policy) ?? {};
    const leaving = Object.keys(policies.get(standing.policy) ?? {}).filter((hash) => !(hash in coming));
    const { time } = transaction;
    const behind = Object.fromEntries(leaving.map((hash) => [hash, { position, time }]));
    for (const [hash, reached] of Object.entries(standing.behind ?? {})) {
      if (hash in coming) continue;
      if (time - reached.time < KEPT_FOR_MS) behind[hash] = reached;
      else clear(transaction[this.kind].table(hash));
    }
    const backlog = standing.backlog ?? (leaving.length ? { from: position, length: 0 } : undefined);
    return this.#put(transaction, { policy, first: standing.first, behind, backlog });
  }

  #dropBacklog(transaction: Transaction, standing: Standing): Standing {
    clear(backlogOf(transaction[this.kind]));
    return { ...standing, backlog: undefined };
  }

  #note(transaction: Transaction, lagging: ReadonlyMap<RuleMonitor, number>): void {
    const rules = [...lagging.keys()].map(({ rule }) => rule.name);
    transaction.append({ kind: "replay", rules }, transaction[this.kind].thread);
  }

  #put(transaction: Transaction, standing: Standing): Standing {
    this.#table(transaction).set("", standing);
    return standing;
  }

  #table(transaction: Transaction): Table<Standing> {
    return transaction[this.kind].table("policy");
  }
}

/** A rule's state. After an operator's reset, each scope forgets when it is next used. */
export function stateOf(transaction: Transaction, { rule, hash }: RuleMonitor): Table<unknown> {
  const state = transaction[rule.scope].table(hash);
  const reset = transaction.principal.table<number>(RESETS).get(hash);
  if (reset !== undefined && state.get("reset") !== reset) {
    clear(state);
    state.set("reset", reset);
  }
  return state;
}

/** A new rule starts from what the journal has. An edited one would lose what its earlier form knew. */
function noteLack(transaction: Transaction, monitor: RuleMonitor): void {
  const known = [...policiesOf(transaction).values()].flatMap((names) => Object.entries(names));
  const edited = known.some(([hash, name]) => name === monitor.rule.name && hash !== monitor.hash);
  if (edited) stateOf(transaction, monitor).set(DOUBT, true);
}

function policiesOf(transaction: Transaction): Table<Names> {
  return transaction.principal.table("policies");
}

function backlogOf(scope: Scope): Table<StoredStep> {
  return scope.table("backlog");
}

function clear(table: Table<unknown>): void {
  for (const key of [...table.keys()]) table.set(key, undefined);
}
