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

export interface PagePlan {
  readonly pattern: string;
  /** A regular expression for the address, with a group for each parameter. */
  readonly expression: string;
  readonly anchors: readonly string[];
  readonly regions: readonly string[];
  readonly elements: readonly ElementPlan[];
}

/** Null unless exactly one element has it. What a form field holds is in a list, since the agent can change it. */
export type RawValue = string | [string] | null;

/** One mapped element as one entry of the mapping reads it. A key is the JSON of a list of these. */
export type Reading = [id: number, parameters: string[], ...values: RawValue[]];

/** What a page asks in the course of an observation. It is answered with a marker for each key, or "" for yes. */
export type Question =
  | { readonly kind: "see" | "use"; readonly keys: readonly string[] }
  | { readonly kind: "stale"; readonly problem: string; readonly mayPass: boolean }
  | { readonly kind: "done" };
