import { type Transaction, Want } from "../journal/transaction.ts";
import type { Rulebook, RuleMonitor } from "../policy/monitor/rulebook.ts";
import { idOf, type LeaseRow, leasesOf, resetsOf, type StoredStep, scopeOf } from "../state/rules.ts";
import { putInDoubt } from "./doubt.ts";

export interface Holder {
  /** Brings the rules' state in the transaction up to date. */
  refresh(transaction: Transaction, row: LeaseRow): void;
  /** Takes in committed steps. */
  deliver(row: LeaseRow): void;
  /** Keeps everyone else from changing the state, until the result is called. */
  pause(): Promise<() => void>;
}

const STEPS_KEPT = 1_024;
const NONE: readonly never[] = [];

/** An operator's reset ends a lease on that rule. */
export function binds(transaction: Transaction, row: LeaseRow, monitor: RuleMonitor): boolean {
  return (
    Object.hasOwn(row.rules, monitor.rule.name) &&
    (resetsOf(transaction).get(idOf(transaction, monitor)) ?? 0) < row.since
  );
}

/** What every server does about leases. Taking one is in lease-holder.ts. */
export class Leases {
  /** Those of this guard, by id. */
  readonly holders = new Map<string, Holder>();
  readonly #rulebook: Rulebook;

  constructor(rulebook: Rulebook) {
    this.#rulebook = rulebook;
  }

  /** Whether someone else holds the rule's state, or died holding it. */
  isAway(transaction: Transaction, monitor: RuleMonitor): boolean {
    const row = leasesOf(transaction).get(scopeOf(transaction, monitor.rule).thread);
    return (
      row !== undefined && !(row.steps && this.holders.has(row.holder)) && binds(transaction, row, monitor)
    );
  }

  /** Ends the leases over a thread whose commands are known to be gone. What those did is lost, so their rules are in doubt. */
  endDead(transaction: Transaction, isGone: (host: string) => boolean): void {
    for (const [key, row] of rowsOver(transaction)) {
      if (row.host === undefined || this.holders.has(row.holder) || !isGone(row.host)) continue;
      const held = this.#rulebook.monitors.filter((monitor) => binds(transaction, row, monitor));
      for (const monitor of held) putInDoubt(transaction, monitor, "interrupted", transaction.time);
      leasesOf(transaction).set(key, undefined);
      transaction.append({ kind: "lease", change: "closed", rules: Object.keys(row.rules) }, key);
    }
  }

  refresh(transaction: Transaction): void {
    for (const [, row] of rowsOver(transaction)) this.holders.get(row.holder)?.refresh(transaction, row);
  }

  /** Keeps a step for each holder whose rules may react to it. `reacting` are those of this policy that do. */
  note(transaction: Transaction, step: StoredStep, reacting: readonly RuleMonitor[]): void {
    for (const [key, row] of rowsOver(transaction)) {
      const hashes = Object.values(row.rules);
      const known = this.#rulebook.monitors.filter(({ hash }) => hashes.includes(hash));
      if (!row.steps || (known.length === hashes.length && !known.some((each) => reacting.includes(each))))
        continue;
      const { write: _, ...entry } = step.entry;
      const steps = row.steps.length < STEPS_KEPT ? [...row.steps, { entry, call: step.call }] : undefined;
      leasesOf(transaction).set(key, { ...row, steps });
    }
  }

  /**
   * Has this guard's holders take in the steps after `position`, once those are stored. Nothing may come between the
   * test of an admitted step and its delivery, so it wants the holders paused, unless `met` has seen to that.
   */
  deliver(transaction: Transaction, position: number, met: Want | undefined): Want | undefined {
    const rows = rowsOver(transaction).map(([, row]) => row);
    const admits = rows.some(({ steps }) =>
      steps?.some(({ entry }) => entry.position > position && entry.verdict === "allowed"),
    );
    const holders = admits ? rows.flatMap(({ holder }) => this.holders.get(holder) ?? []) : NONE;
    const paused: readonly Holder[] = met instanceof Pause ? met.holders : NONE;
    if (holders.some((holder) => !paused.includes(holder))) return new Pause(holders);
    for (const row of rows) transaction.afterwards(() => this.holders.get(row.holder)?.deliver(row));
    return undefined;
  }
}

/** Wants some holders to stand still while the work runs again. */
class Pause extends Want {
  readonly holders: readonly Holder[];

  constructor(holders: readonly Holder[]) {
    super(async () => {
      const resumes: (() => void)[] = [];
      const resume = () => {
        for (const each of resumes) each();
      };
      try {
        // One after the other, so that two calls never each hold what the other waits for.
        for (const holder of holders) resumes.push(await holder.pause());
        return resume;
      } catch (error) {
        resume();
        throw error;
      }
    });
    this.holders = holders;
  }
}

function rowsOver(transaction: Transaction): readonly (readonly [key: string, row: LeaseRow])[] {
  const leases = leasesOf(transaction);
  if (!leases.size) return NONE;
  return [...new Set(["", transaction.thread.thread])].flatMap((key) => {
    const row = leases.get(key);
    return row ? [[key, row] as const] : [];
  });
}
