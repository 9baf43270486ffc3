import type { Needs, RouteOptions, Routes } from "@ac4a/core";
import { z } from "zod";

const words = z.string().trim().min(1);

function accepted(make: (text: string) => unknown, message: string) {
  return z.string().refine((text) => {
    try {
      make(text);
      return true;
    } catch {
      return false;
    }
  }, message);
}

const Value = z
  .strictObject({
    /** Starts from the nearest ancestor that matches. `html` is the whole page. */
    closest: words.optional(),
    /** The one element inside that has the value. */
    selector: words.optional(),
    /** By default the value is the element's text, or what a form field holds. */
    attribute: words.optional(),
    /** A regular expression. The value is its first group, or else all that it matches. */
    match: accepted(RegExp, "Expected a regular expression").optional(),
    /** Cuts the text into a list, which gives one need for each part. */
    split: z.string().min(1).optional(),
    /** Takes one part of that list. A negative index counts from the end. */
    index: z.int().optional(),
    as: z.enum(["text", "lowercase", "number", "date"]).optional(),
  })
  .refine(({ split, index }) => index === undefined || split !== undefined, "index goes with split");

/** Core checks these against the apps. */
const needs = z.custom<Needs>(
  (given) => given !== null && ["string", "object", "function"].includes(typeof given),
);

const MappedElement = z
  .strictObject({
    /** The element's parent. Each of its children is hidden until an entry with `see` allows it. */
    region: words.optional(),
    selector: words,
    /** The element's text or label must contain this, in any letter case. */
    text: words.optional(),
    values: z.record(z.string().regex(/^[A-Za-z_]\w*$/), Value).optional(),
    /** What showing the element needs. */
    see: needs.optional(),
    /** What pressing, changing or submitting it needs. */
    use: needs.optional(),
    /** The page may lack the region or, with no region, the element. */
    optional: z.boolean().optional(),
  })
  .refine(({ see, use }) => see !== undefined || use !== undefined, "Expected see, use or both");

const MappedPage = z.strictObject({
  /** The page is withheld unless each of these selectors matches. */
  anchors: z.array(words).readonly().optional(),
  elements: z.array(MappedElement).readonly().optional(),
  /** Takes needs from the page's own `data-ac4a-resource` and `data-ac4a-action` attributes. If `optional`, it may have none. */
  attributes: z.literal([true, false, "optional"]).optional(),
  /** The page's title and path hold nothing that a grant guards, so the agent may read them. */
  title: z.boolean().optional(),
  /** The same for the messages of its `alert`, `confirm` and `prompt` dialogs. */
  dialogs: z.boolean().optional(),
});

/** A WebSocket's route. Its `each` is for the messages that arrive. */
export interface SocketRoute extends RouteOptions {
  /** What sending a message needs. */
  readonly send?: Needs;
}

export const SiteSchema = z.strictObject({
  name: words,
  /** A model or a recording wrote it, and no person has accepted it. */
  draft: z.boolean().optional(),
  /** How the site writes numbers and dates, such as `de-DE`. */
  locale: accepted(Intl.getCanonicalLocales, "Expected a locale such as en-US").optional(),
  /** Where an instant on a page falls on a day, such as `Europe/Lisbon`. */
  timeZone: accepted(
    (timeZone) => Intl.DateTimeFormat("en", { timeZone }),
    "Expected a time zone",
  ).optional(),
  routes: z.custom<Readonly<Record<string, Routes[string] | SocketRoute>>>(
    (given) => typeof given === "object" && given !== null,
    "Expected an object",
  ),
  /** By URL pattern. Every pattern that fits an address applies. */
  pages: z.record(z.string(), MappedPage).optional(),
});

/** Says which permissions a site's requests and elements need. */
export type Site = z.output<typeof SiteSchema>;
export type MappedPage = z.output<typeof MappedPage>;
export type MappedElement = z.output<typeof MappedElement>;
export type Value = z.output<typeof Value>;
