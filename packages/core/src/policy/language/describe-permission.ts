import { SpecError } from "../../errors.ts";
import { compareExact, type Exact, printExact } from "../../resources/exact.ts";
import type { Interval } from "../../resources/interval-tree.ts";
import type { ResourceNode, Step } from "../../resources/node.ts";
import type { Hole, Pattern } from "../../resources/parse.ts";
import type { Permission } from "../../resources/permission.ts";
import type { Segmented } from "../../resources/segment-value.ts";
import { printText } from "../../resources/syntax.ts";

const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);

const monthNodes = new WeakMap<ResourceNode, boolean>();

/** `read day 1 to 15 of June 2026 in Calendar`: words that fit after "may". */
export function describePermission(permission: Permission): string {
  return `${permission.action} ${describeSpec(permission)}`;
}

/** `describeHole` may say which value a variable stands for. */
export function describeSpec(
  { access, steps }: Pattern,
  describeHole?: (hole: Hole) => string | undefined,
): string {
  let [words, amounts] = ["", ""];
  let several = false;
  const isAmount = (at: number) => at > 0 && steps[at]?.node.domain.kind === "decimal";
  const last = steps.findLastIndex((_, at) => !isAmount(at));
  for (const [at, step] of steps.entries()) {
    const part =
      "path" in step
        ? (describeHole?.(step) ?? every(step.node))
        : describeStep(step, at < last && !isAmount(at));
    if (isAmount(at)) amounts += `${several && !amounts ? ", each" : ""} with ${part}`;
    else if (MONTHS.includes(part) && /^year \d+$/.test(words)) words = part + words.slice(4);
    else words = words ? `${part} of ${words}` : part;
    several ||= !("path" in step) && (step.items?.length ?? 0) > 1;
  }
  return `${words}${amounts} in ${access.app.name}`;
}

/** `GameId` is "game id". */
export function describeNode({ name }: ResourceNode): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[_-]+/g, " ")
    .toLowerCase();
}

/** Always in quotes and with nothing invisible, so that a value cannot pass for part of the sentence. */
export function describeText(text: string): string {
  const printed = printText(text);
  return printed.startsWith('"') ? printed : `"${printed}"`;
}

export function listOf(parts: readonly string[], joint: string): string {
  return parts.length > 1 ? `${parts.slice(0, -1).join(", ")} ${joint} ${parts.at(-1)}` : parts.join();
}

function every(node: ResourceNode): string {
  const name = describeNode(node);
  return name === "to" || name === "from" ? `${name} anyone` : `any ${name}`;
}

/**
 * What lies below a step holds in each of its values by itself. "Day 10 to 20 of June to July" would be read as one
 * stretch of time, so a parent of several values says "each".
 */
function describeStep({ node, items }: Step, isParent: boolean): string {
  if (!items) return every(node);
  const { domain } = node;
  const months = monthNodes.get(node) ?? isMonth(node);
  monthNodes.set(node, months);
  const values = items.map((item) => {
    if (domain.kind === "integer" || domain.kind === "decimal")
      return describeRange(item as Interval, months);
    return domain.kind === "segments"
      ? describeSegments(domain.print(item), item as Segmented)
      : describeText(item as string);
  });
  const noun = months ? "" : `${describeNode(node)} `;
  if (!isParent) return noun + listOf(values, "or");
  if (values.length > 1) return `each of ${noun}${listOf(values, "and")}`;
  const { low, high } = items[0] as Interval;
  if (domain.kind !== "integer" || low === high) return noun + values;
  return `each ${describeNode(node)} ${low === -Infinity ? "" : "from "}${String(values).replace(/ or more$/, " on")}`;
}

function describeRange({ low, high }: Interval, months: boolean): string {
  const print = (end: Exact) => (months && MONTHS[Number(end) - 1]) || printExact(end);
  if (low === -Infinity) return high === Infinity ? "of any value" : `up to ${print(high)}`;
  if (high === Infinity) return `${print(low)} or more`;
  return compareExact(low, high) ? `${print(low)} to ${print(high)}` : print(low);
}

function describeSegments(printed: string, item: Segmented): string {
  const written = printed.replace(/^=/, "");
  const value = written.startsWith('"') ? written : `"${written}"`;
  if (written !== printed) return `exactly ${value}`;
  if (item.exact && (!item.next || item.next.exact)) return value;
  // In an address, the wildcard says by itself how far the value reaches. A URL also has a path to extend.
  const address = item.next && written.includes("*") && !written.includes("/");
  return `${value} (${address ? "* is any" : "and all that extends it"})`;
}

/** Names are used only where the node itself reads "June" as 6, since some count their months from 0. */
function isMonth({ domain }: ResourceNode): boolean {
  if (domain.kind !== "integer") return false;
  try {
    return domain.key(domain.read({ text: "June", quoted: false, exact: false }, "typed")) === 6;
  } catch (error) {
    if (error instanceof SpecError) return false;
    throw error;
  }
}
