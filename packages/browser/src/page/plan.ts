/// <reference lib="dom" />

// The classes and functions in this folder run inside pages. They are sent as their source text, so each is
// complete in itself and imports only types.

/** Where a value is: in the element, in its `closest` ancestor, or at `selector` inside either. */
export interface Source {
  readonly closest?: string | undefined;
  readonly selector?: string | undefined;
  readonly attribute?: string | undefined;
}

/** What a page needs to know of a mapped element. Permissions stay outside. */
export interface ElementPlan {
  readonly id: number;
  readonly selector: string;
  readonly text: string | undefined;
  readonly see: boolean;
  readonly use: boolean;
  readonly required: boolean;
  readonly sources: readonly Source[];
}

/** The addresses that a page's pattern stands for. */
export interface Address {
  /** A regular expression for the origin and the path, with a group for each parameter. */
  readonly expression: string;
  /** What the query must have: a fixed value, a `:parameter`, or "" for any. */
  readonly query: readonly (readonly [name: string, value: string])[];
  /** A regular expression for the path in the fragment. */
  readonly fragment?: string | undefined;
}

export interface PagePlan extends Address {
  readonly pattern: string;
  readonly anchors: readonly string[];
  readonly regions: readonly string[];
  readonly elements: readonly ElementPlan[];
}

/** Null unless exactly one element has it. What a form field holds is in a list, since the agent can change it. */
export type RawValue = string | [string] | null;

/** One mapped element as one entry of the mapping reads it. A key is the JSON of a list of these. */
export type Reading = [id: number, parameters: string[], ...values: RawValue[]];

/** A control at the moment when it is used. */
export interface ControlView {
  readonly key: string;
  readonly label: string;
  /** The text around it, if other controls have the same key and label. */
  readonly near: string | undefined;
  readonly fields: Readonly<Record<string, readonly string[]>>;
  /** No control of its kind was in view at the press before. */
  readonly isNew: boolean;
}

/** After a press, the page shows controls that it did not show before, or its own dialog has been dismissed. */
export type Aftermath = "asking" | "dismissed" | undefined;

/** Why the mapping does not fit a document. It never quotes the page. */
export interface Misfit {
  readonly problem: string;
  /** The page may fit in a moment. */
  readonly mayPass: boolean;
  readonly asksForPassword?: boolean;
}

/** What a page asks in the course of an observation. It is answered with a marker for each key, or "" for yes. */
export type Question =
  | { readonly kind: "see" | "use"; readonly keys: readonly string[] }
  | ({ readonly kind: "stale" } & Misfit)
  | { readonly kind: "done" };
