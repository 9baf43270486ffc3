import type { Permission } from "../../resources/permission.ts";
import type { Segmented } from "../../resources/segment-value.ts";
import type { RuleEvent } from "../rule.ts";
import type { Field } from "./fields.ts";

/** One step of a history. */
export interface HistoryStep {
  /** `recalled` is a call with its outcome that only a transcript vouches for, so it excuses nothing. */
  readonly kind: "call" | "items" | "done" | "failed" | "denied" | "event" | "recalled";
  /** The tool's or the event's. */
  readonly name: string;
  readonly needs: readonly Permission[];
  readonly fields?: Field | undefined;
  readonly result?: Field | undefined;
  /** For an outcome: the position of its call. */
  readonly call?: number | undefined;
}

/** One occurrence of an event in a rule. */
export interface Leaf {
  /** Its place in `Monitor.leaves`. */
  readonly index: number;
  readonly event: RuleEvent;
  /** A match helps the rule fire. Otherwise it excuses. */
  readonly restricts: boolean;
  readonly role: "trigger" | "now" | "seen" | "tally" | "since";
  /** For an event that shares a variable with a node of another. */
  readonly respell: ((matches: readonly Match[]) => readonly Match[]) | undefined;
  /** How it matched the step that was last held against it, since a step asks several times. */
  readonly latest: { step: Observation | undefined; matches: readonly Match[] };
}

/** A value that its text does not say all about. Equal text shows that two are the same. */
export interface Rich {
  readonly text: string;
  /** Otherwise it is a path or another prefix, or in doubt, and different text does not show two apart. */
  readonly isOne: boolean;
  readonly segments?: Segmented;
}

/** `null` stands for every value. */
export type Value = string | Rich | null;

/** A chain of variables with their values, the latest first. A variable that is not in it is unknown. */
export interface Binding {
  readonly variable: string;
  readonly value: Value;
  readonly rest: Binding | undefined;
}

export function valueIn(binding: Binding | undefined, variable: string): Value {
  return !binding ? null : binding.variable === variable ? binding.value : valueIn(binding.rest, variable);
}

export interface Match {
  /** Tells the needs of a step apart. The matches of one call, or of one need, count once. */
  readonly unit: number;
  readonly binding: Binding;
}

/** A step as a monitor sees it. */
export interface Observation {
  readonly position: number;
  readonly time: number;
  readonly name: string;
  readonly call?: number | undefined;
  /** The thread's, for bounds that come from there. */
  readonly context?: object | undefined;
  matches(leaf: Leaf): readonly Match[];
  /** For a call that is being admitted: how its outcome could match. */
  running(leaf: Leaf): readonly Match[];
}

/** A monitor's keyed state. Values are JSON data, and `undefined` removes one. */
export interface State {
  get(key: string): unknown;
  set(key: string, value: unknown): void;
  keys(): Iterable<string>;
  /** False if each key that is looked for may cost a read of the store. */
  readonly isWhole?: boolean;
  /** True if it is known to have no row, which saves looking. */
  readonly isEmpty?: boolean;
}

export const NO_MATCH: readonly Match[] = [];
export const UNBOUND: Binding = { variable: "", value: null, rest: undefined };
export const PLAIN_MATCH: readonly Match[] = [{ unit: 0, binding: UNBOUND }];

/** What a value is compared by, for an event that restricts or excuses. */
export function textOf(value: Value, restricts: boolean): string | null {
  return typeof value === "string" ? value : value && (value.isOne || !restricts) ? value.text : null;
}

export function awaitsOutcome({ event }: Leaf): boolean {
  return (
    event.kind === "any" || (event.kind !== "emitted" && (event.phase === "done" || event.phase === "failed"))
  );
}

export function variablesOf(event: RuleEvent): string[] {
  if (event.kind === "any") return [];
  const names =
    event.kind === "resource"
      ? event.spec.steps.flatMap((step) => ("path" in step ? step.path : []))
      : [...event.fields, ...(event.kind === "call" ? event.result : [])].flatMap(({ term }) =>
          "variable" in term ? term.variable : [],
        );
  return [...new Set(names)].sort();
}
