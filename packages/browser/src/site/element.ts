import {
  type Catalog,
  ConfigError,
  LIMITS,
  type Needs,
  type Permission,
  quote,
  SpecError,
  type ThreadContext,
} from "@ac4a/core";
import { configure, NeedSource } from "@ac4a/core/internal";
import type { ElementPlan, RawValue, Reading } from "../page/plan.ts";
import { DATE_FIELDS, readDate } from "./date.ts";
import { readNumber } from "./number.ts";
import type { MappedElement, Site, Value } from "./schema.ts";

export type Purpose = "see" | "use";

/** Where an entry stands in the mapping. */
export interface Place {
  readonly id: number;
  readonly where: string;
  readonly site: Site;
  readonly parameters: readonly string[];
}

/** An element's needs cannot be worked out. The message never quotes the page, whose text may be withheld. */
export class Unreadable extends Error {
  /** The value is what a form field holds, so the mapping may well be right. */
  readonly isInput: boolean;

  constructor(message: string, isInput: boolean) {
    super(message);
    this.isInput = isInput;
  }
}

/** One entry of a page's `elements`, checked against the apps. */
export class ElementRule {
  readonly plan: ElementPlan;
  readonly #place: Place;
  readonly #values: readonly (readonly [name: string, value: Value, pattern: RegExp | undefined])[];
  readonly #needs: Partial<Record<Purpose, NeedSource>> = {};

  constructor(catalog: Catalog, element: MappedElement, place: Place) {
    const { region, selector, text, values = {}, see, optional } = element;
    this.#place = place;
    this.#values = Object.entries(values).map(([name, value]) => [
      name,
      value,
      value.match === undefined ? undefined : new RegExp(value.match),
    ]);
    for (const purpose of ["see", "use"] as const) {
      const needs = element[purpose];
      if (needs !== undefined) this.#needs[purpose] = this.#compile(catalog, purpose, needs, values);
    }
    const guards = see !== undefined && this.#needs.see?.templates?.length !== 0;
    this.plan = {
      id: place.id,
      selector: region ? `:is(${region}) > :is(${selector})` : selector,
      text: text?.replace(/\s+/g, " ").toLowerCase(),
      see: see !== undefined,
      use: element.use !== undefined,
      required: guards && !region && !optional,
      sources: this.#values.map(([, { closest, selector, attribute }]) => ({ closest, selector, attribute })),
    };
  }

  /** The element's values, by name. */
  read([, parameters, ...raw]: Reading): Record<string, unknown> {
    const values: Record<string, unknown> = {};
    for (const [at, name] of this.#place.parameters.entries()) values[name] = String(parameters[at]);
    for (const [at, [name, value, pattern]] of this.#values.entries()) {
      try {
        values[name] = convert(raw[at] ?? null, value, pattern, this.#place.site);
      } catch (error) {
        if (!(error instanceof SpecError)) throw error;
        const message = `The value ${name} of ${quote(this.plan.selector)} ${error.message}.`;
        throw new Unreadable(message, Array.isArray(raw[at]));
      }
    }
    return values;
  }

  async needs(purpose: Purpose, reading: Reading, context: ThreadContext): Promise<Permission[]> {
    const values = this.read(reading);
    try {
      const source = this.#needs[purpose];
      if (source) return await source.of(values, context);
    } catch {
      // Core's message would quote the value.
    }
    const isInput = reading.slice(2).some(Array.isArray);
    throw new Unreadable(`The values of ${quote(this.plan.selector)} do not fit its permission.`, isInput);
  }

  #compile(catalog: Catalog, purpose: Purpose, needs: Needs, values: Record<string, Value>): NeedSource {
    const where = `${this.#place.where}.${purpose}`;
    const source = configure(where, () => new NeedSource(catalog, needs));
    const known = Object.entries(values)
      .flatMap(([name, { as }]) => (as === "date" ? DATE_FIELDS.map((field) => `${name}.${field}`) : name))
      .concat(this.#place.parameters);
    for (const step of source.templates?.flatMap(({ steps }) => steps) ?? []) {
      const name = "path" in step && step.path.join(".");
      if (name && !known.includes(name)) {
        const choices = known.length ? `Choose from: ${known.join(", ")}.` : "Add it to values.";
        throw new ConfigError(`${where}: Unknown variable ${quote(name)}. ${choices}`);
      }
    }
    return source;
  }
}

function convert(
  raw: RawValue,
  { split, index, as }: Value,
  pattern: RegExp | undefined,
  site: Site,
): unknown {
  if (raw === null) throw new SpecError("is missing, or is in several places");
  let text = String(raw);
  if (text.length > LIMITS.valueLength) throw new SpecError("is too long");
  text = text.replace(/\s+/g, " ").trim();
  if (pattern) {
    const found = pattern.exec(text);
    if (!found) throw new SpecError("does not have the form of its match");
    text = found[1] ?? found[0];
  }
  const one = (part = "") => {
    const trimmed = part.trim();
    if (!trimmed) throw new SpecError("is empty");
    if (as === "number") return readNumber(trimmed, site.locale);
    if (as === "date") return readDate(trimmed, site);
    return as === "lowercase" ? trimmed.toLowerCase() : trimmed;
  };
  if (split === undefined) return one(text);
  const parts = text.split(split);
  return index === undefined ? parts.map((part) => one(part)) : one(parts.at(index));
}

/** The entries that read a site's own `data-ac4a-*` attributes. `read` guards seeing, and any other action using. */
export function attributeElements(catalog: Catalog): MappedElement[] {
  const resource = { attribute: "data-ac4a-resource" };
  const parse = (action: unknown, spec: unknown) => catalog.parse(`${action} ${spec}`, "need");
  return [
    {
      selector: '[data-ac4a-resource]:is(:not([data-ac4a-action]), [data-ac4a-action~="read" i])',
      values: { resource },
      see: ({ resource }) => parse("read", resource),
      optional: true,
    },
    {
      selector: '[data-ac4a-action]:not([data-ac4a-action="read" i])',
      values: {
        resource: { ...resource, closest: "[data-ac4a-resource]" },
        actions: { attribute: "data-ac4a-action", split: " ", as: "lowercase" },
      },
      use: ({ actions, resource }) =>
        (actions as string[]).filter((action) => action !== "read").map((action) => parse(action, resource)),
    },
  ];
}
