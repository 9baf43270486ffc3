import type { Domain } from "../../resources/node.ts";
import type { Segmented } from "../../resources/segment-value.ts";
import { conditionsOf, eventsOf } from "../parts.ts";
import type { Rule } from "../rule.ts";
import { isShortened } from "./fields.ts";
import type { Value } from "./step.ts";

/** The node that gives a variable its meaning, where that is a prefix such as a path. */
export type PrefixNodes = ReadonlyMap<string, Domain<Segmented>>;

/** Leaves out a variable that two kinds of node bind, since they may cut one text in different places. */
export function prefixNodesOf(rule: Rule): PrefixNodes {
  const domains = new Map<string, Domain | undefined>();
  for (const event of [rule.event, ...conditionsOf(rule).flatMap(eventsOf)]) {
    if (event.kind !== "resource") continue;
    const opaque = event.spec.access.app.difference;
    for (const step of event.spec.steps) {
      const { domain } = step.node;
      if (!("path" in step) || !(opaque || domain.kind === "segments")) continue;
      const variable = step.path[0] as string;
      const clashes = opaque || (domains.has(variable) && domains.get(variable) !== domain);
      domains.set(variable, clashes ? undefined : domain);
    }
  }
  return new Map([...domains].filter((each): each is [string, Domain<Segmented>] => takesPrefixes(each[1])));
}

/** The arguments of other nodes, such as URLs and commands, are single values, which their text tells apart. */
function takesPrefixes(domain: Domain | undefined): boolean {
  try {
    const sample = domain?.split ? undefined : (domain?.literal("a") as Segmented | undefined);
    return sample !== undefined && !sample.exact && !sample.next;
  } catch {
    return false;
  }
}

/** The text of a value and of each prefix above it, or nothing if the value could lie anywhere. */
export function lineageOf(domain: Domain<Segmented>, value: Value): string[] | undefined {
  if (value === null) return undefined;
  const text = typeof value === "string" ? value : value.wide;
  if (isShortened(text)) return undefined;
  const textAt = (parts: readonly string[]) => unquote(domain.print({ parts, exact: false }));
  try {
    const { parts } =
      typeof value === "string"
        ? domain.literal(text)
        : domain.read({ text, quoted: true, exact: false }, "stored");
    // A field may spell a path in another way, or lead through a link, and another server may resolve that otherwise.
    if (textAt(parts) !== text) return undefined;
    return [...new Set([text, ...parts.map((_, length) => textAt(parts.slice(0, length)))])];
  } catch {
    return undefined;
  }
}

export function unquote(written: string): string {
  return written.startsWith('"') ? JSON.parse(written) : written;
}
