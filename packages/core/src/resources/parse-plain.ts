import { LIMITS } from "../limits.ts";
import { createStep, type Origin, type ResourceNode, readItem, type Step } from "./node.ts";
import type { Access } from "./permission.ts";

const PLAIN_VALUE = /[^()|"\s=$?](?:[^()|"\r\n]*[^()|"\s])?\)/y;

/**
 * A short cut for what stores and programs write: names as they are printed, and one bare value in each node.
 * It gives nothing for any other text. `start` is just after the app's colon.
 */
export function readPlainSteps(
  access: Access,
  text: string,
  start: number,
  origin: Origin,
): Step[] | undefined {
  const steps: Step[] = [];
  for (let at = start, { children } = access.app; steps.length < LIMITS.specDepth; at += 2) {
    const node = nodeAt(text, at, children);
    if (!node) return undefined;
    const open = at + node.name.length + 1;
    PLAIN_VALUE.lastIndex = open;
    if (!PLAIN_VALUE.test(text)) return undefined;
    at = PLAIN_VALUE.lastIndex;
    const token = { text: text.slice(open, at - 1), quoted: false, exact: false };
    steps.push(createStep(node, [readItem(node, token, origin, access.action)]));
    if (at === text.length) return steps;
    if (text[at] !== ":" || text[at + 1] !== ":") return undefined;
    children = node.children;
  }
  return undefined;
}

function nodeAt(
  text: string,
  at: number,
  nodes: ReadonlyMap<string, ResourceNode>,
): ResourceNode | undefined {
  for (const node of nodes.values()) {
    if (text[at + node.name.length] === "(" && text.startsWith(node.name, at)) return node;
  }
  return undefined;
}
