import type { Journal } from "../journal/journal.ts";
import type { Table } from "../journal/scope.ts";
import type { Transaction } from "../journal/transaction.ts";
import type { Rulebook, RuleMonitor } from "../policy/monitor/rulebook.ts";
import { RESETS } from "./rule-scope.ts";
import type { StoredStep } from "./stored-step.ts";

/** Says that the state of some rules is kept outside the journal, by one process, while a command runs. */
export interface LeaseRow {
  readonly holder: string;
  readonly since: number;
  /** Hashes by name. An edited rule is as much out of date as the one that was leased. */
  readonly rules: Readonly<Record<string, string>>;
  /** The steps that the holder may not have taken in yet. Absent once there were too many. */
  readonly steps?: readonly StoredStep[] | undefined;
}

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

/** By thread, or under "" for the rules that keep their state per principal. */
export function leasesOf(transaction: Transaction): Table<LeaseRow> {
  return transaction.principal.table("leases");
}

/** An operator's reset ends a lease on that rule. */
export function binds(transaction: Transaction, row: LeaseRow, { rule, hash }: RuleMonitor): boolean {
  return (
    Object.hasOwn(row.rules, rule.name) &&
    (transaction.principal.table<number>(RESETS).get(hash) ?? 0) < row.since
  );
}

/** What every server does about leases. Taking one is in `@ac4a/core/lease`. */
export class Leases {
  /** Those of this guard, by id. */
  readonly holders = new Map<string, Holder>();
  readonly #rulebook: Rulebook;

  constructor(rulebook: Rulebook) {
    this.#rulebook = rulebook;
  }

  /** Whether someone else holds the rule's state, or died holding it. */
  isAway(transaction: Transaction, monitor: RuleMonitor): boolean {
    const row = leasesOf(transaction).get(transaction[monitor.rule.scope].thread);
    return (
      row !== undefined && !(row.steps && this.holders.has(row.holder)) && binds(transaction, row, monitor)
    );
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

  /** As the journal's `write`, but it ends only once this guard's holders have the steps that it made. */
  async write<T>(
    journal: Journal,
    principal: string,
    thread: string,
    work: (transaction: Transaction) => T,
  ): Promise<T> {
    let paused: readonly Holder[] = NONE;
    const resumes: (() => void)[] = [];
    const attempt = (transaction: Transaction) => {
      const { position } = transaction;
      const result = work(transaction);
      const rows = rowsOver(transaction).map(([, row]) => row);
      const admits = rows.some(({ steps }) =>
        steps?.some(({ entry }) => entry.position > position && entry.verdict === "allowed"),
      );
      const holders = admits ? rows.flatMap(({ holder }) => this.holders.get(holder) ?? []) : NONE;
      if (holders.some((holder) => !paused.includes(holder))) throw new PauseWanted(holders);
      return { result, rows };
    };
    for (let wanted: readonly Holder[] = NONE; ; ) {
      try {
        for (const holder of wanted) resumes.push(await holder.pause());
        paused = wanted;
        const { result, rows } = await journal.write(principal, thread, attempt);
        for (const row of rows) this.holders.get(row.holder)?.deliver(row);
        return result;
      } catch (error) {
        if (!(error instanceof PauseWanted)) throw error;
        wanted = error.holders;
      } finally {
        for (const resume of resumes.splice(0)) resume();
      }
    }
  }
}

/** Undoes an admission that changes leased state: nothing may come between its test and its delivery. */
class PauseWanted extends Error {
  readonly holders: readonly Holder[];

  constructor(holders: readonly Holder[]) {
    super();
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
