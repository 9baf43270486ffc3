import type { Grant } from "../grants/grant.ts";
import type { CallEntry, CallRecord, Entry } from "../journal/entry.ts";
import type { Scope, Table } from "../journal/scope.ts";
import type { Transaction } from "../journal/transaction.ts";
import type { RuleMonitor } from "../policy/monitor/rulebook.ts";
import { defineTable } from "./table.ts";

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
  /** Other rules, by hash, with the position up to which each has. */
  readonly behind?:
    | Readonly<Record<string, { readonly position: number; readonly time: number }>>
    | undefined;
  /** The backlog holds every step after `from`, so that those rules can catch up without reading the journal. */
  readonly backlog?: { readonly from: number; readonly length: number } | undefined;
}

/** Says that the state of some rules is kept outside the journal, by one process, while a command runs. */
export interface LeaseRow {
  readonly holder: string;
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

/** The rule names of each policy that has been used, by hash. */
export const policiesOf = defineTable<Readonly<Record<string, string>>>("policies", "principal");

/** The position at which an operator last reset each rule, by hash. */
export const resetsOf = defineTable<number>("resets", "principal");

/** By thread, or under "" for the rules that keep their state per principal. One is kept while its command runs. */
export const leasesOf = defineTable<LeaseRow>("leases", "principal");

/** By pause, until the tool goes on. */
export const suspensionsOf = defineTable<Suspension>("suspensions", "thread");

/** The calls that rules have taken in, so that a transcript does not count them again. Kept with the thread. */
export const knownCallsOf = defineTable<true>("calls", "thread");

/** One row, under "". It is kept with the scope. */
export function progressOf(scope: Scope): Table<Progress> {
  return scope.table("policy");
}

/** By number, until the rules that are behind have caught up, or it grows too long. */
export function backlogOf(scope: Scope): Table<StoredStep> {
  return scope.table("backlog");
}

/** The key in a rule's state that says that it lacks some of its history. */
export const DOUBT = "doubt";

/** A rule's state, in a table named by its hash. After an operator's reset, each scope forgets when it is next used. */
export function stateOf(transaction: Transaction, { rule, hash }: RuleMonitor): Table<unknown> {
  const state = transaction[rule.scope].table(hash);
  const reset = resetsOf(transaction).get(hash);
  if (reset !== undefined && state.get("reset") !== reset) {
    state.clear();
    state.set("reset", reset);
  }
  return state;
}
