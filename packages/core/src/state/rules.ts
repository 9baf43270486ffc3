import type { Grant } from "../grants/grant.ts";
import type { CallEntry, CallRecord, Entry } from "../journal/entry.ts";
import type { Scope, Table } from "../journal/scope.ts";
import type { Transaction } from "../journal/transaction.ts";
import type { RuleMonitor } from "../policy/monitor/rulebook.ts";
import type { Rule } from "../policy/rule.ts";
import { defineTable, inScope } from "./table.ts";

/** A step as the journal has it. An outcome comes with its call, unless that has been pruned. */
export interface StoredStep {
  readonly entry: Entry;
  readonly call?: CallRecord | undefined;
}

/** Which rules' state is up to date in a scope. Servers with different policies take turns at it. */
export interface Progress {
  /** The rules of this policy have seen every step. */
  readonly policy: string;
  /** The scope has no step before this position. */
  readonly first: number;
  /** Other rules, by id, with the position up to which each has. */
  readonly behind?:
    | Readonly<Record<string, { readonly position: number; readonly time: number }>>
    | undefined;
  /** The backlog holds every step after `from`, so that those rules can catch up without reading the journal. */
  readonly backlog?: { readonly from: number; readonly length: number } | undefined;
}

/** Says that the state of some rules is kept outside the journal, by one process, while a command runs. */
export interface LeaseRow {
  readonly holder: string;
  /** Tells, to a process on the same machine, whether the holder's commands are still there. */
  readonly host?: string | undefined;
  readonly since: number;
  /** Hashes by name. An edited rule is as much out of date as the one that was leased. */
  readonly rules: Readonly<Record<string, string>>;
  /** The steps that the holder may not have taken in yet. Absent once there were too many. */
  readonly steps?: readonly StoredStep[] | undefined;
}

/** An admitted call whose tool the framework has paused, and will run again from its top. */
export interface Suspension {
  readonly entry: CallEntry;
  /** The call's `needsDigest`. */
  readonly shown: string;
  /** What "once" lent it. */
  readonly paid: readonly string[];
  /** The grants that it took uses of. */
  readonly counted?: readonly Grant[];
  /** The `ask` rules that a person approved. */
  readonly approved?: readonly string[];
  /** The rules that its own step made fire, each with a digest of what it remembered then. */
  readonly own?: Readonly<Record<string, string>>;
}

/** `edited` and `interrupted` lack steps, `amount` lacks a number, and `leased` is state that another server has. */
export type DoubtCause = "edited" | "interrupted" | "amount" | "leased";

export interface DoubtRow {
  readonly rule: string;
  readonly cause: DoubtCause;
  readonly until?: number;
}

/** The id of the state of each shape of rule. */
const idsOf = defineTable<string>("shapes", "principal");

/** The names of the states that a reset has left behind, for a prune to remove them in every thread. */
export const retiredOf = defineTable<true>("retired", "principal");

/** One row, under "": the last entry that was pruned. */
export const prunedOf = defineTable<{ readonly position: number; readonly time: number }>(
  "pruned",
  "principal",
);

/** The rule names of each policy that has been used, by the ids of their states. */
export const policiesOf = defineTable<Readonly<Record<string, string>>>("policies", "principal");

/** The position at which an operator last reset each rule, by id. */
export const resetsOf = defineTable<number>("resets", "principal");

/** By thread, or under "" for the rules that keep their state per principal. One is kept while its command runs. */
export const leasesOf = defineTable<LeaseRow>("leases", "principal");

/** By pause, until the tool goes on. */
export const suspensionsOf = defineTable<Suspension>("suspensions", "thread");

/** The calls that rules have taken in, so that a transcript does not count them again. Kept with the thread. */
export const knownCallsOf = defineTable<true>("calls", "thread", true);

/** One row, under "". It is kept with the scope. */
export const progressOf = inScope<Progress>("policy");

/** By number, until the rules that are behind have caught up, or it grows too long. */
export const backlogOf = inScope<StoredStep>("backlog");

/** The key in a rule's state that says that it lacks some of its history. */
export const DOUBT = "doubt";

export const DOUBTS = "doubts";

/** By the name of the rule's state, until the doubt has ended. */
export const doubtsIn = inScope<DoubtRow>(DOUBTS);

/** A rule per group is only ever run in a transaction on the group's journal. */
export function scopeOf(transaction: Transaction, { scope }: Pick<Rule, "scope">): Scope {
  return scope === "thread" ? transaction.thread : transaction.principal;
}

/** Rules that differ only in their bounds share a state, under the id of the first of them that `settles` it. */
export function idOf(transaction: Transaction, { shape, hash }: RuleMonitor, settles = false): string {
  const id = idsOf(transaction).get(shape);
  if (!id && settles) idsOf(transaction).set(shape, hash);
  return id ?? hash;
}

/** A reset gives a state a new name. Format 1 kept the name, and marked the state that it had emptied. */
export function stateNameOf(transaction: Transaction, scope: Scope, id: string): string {
  const reset = resetsOf(transaction).get(id);
  return reset === undefined || scope.table(id, true).get("reset") === reset ? id : `${id}@${reset}`;
}

/** A rule's state. What leaves its window is removed, and the rest is kept with the scope. */
export function stateOf(transaction: Transaction, monitor: RuleMonitor): Table<unknown> {
  const scope = scopeOf(transaction, monitor.rule);
  return scope.table(stateNameOf(transaction, scope, idOf(transaction, monitor)), true);
}
