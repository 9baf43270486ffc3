import type { Catalog } from "@ac4a/core";
import type { ResourceNode } from "@ac4a/core/internal";
import type { NodeView, Trees } from "../wire.ts";

function isCalendar(top: ResourceNode["children"]): boolean {
  const year = top.get("year");
  const month = year?.children.get("month");
  const day = month?.children.get("day");
  // Some trees count their months from 0.
  const fromOne = month?.domain.expected.includes("from 1 up to 12") ?? false;
  return top.size === 1 && fromOne && [year, month, day].every((node) => node?.domain.kind === "integer");
}

/** The apps' resource trees as plain data. */
export function treesOf(catalog: Catalog): Trees {
  const numbers = new Map<ResourceNode, number>();
  const number = (children: ReadonlyMap<string, ResourceNode>) =>
    [...children.values()].map((node) => {
      if (!numbers.has(node)) numbers.set(node, numbers.size);
      return numbers.get(node) as number;
    });

  const apps = catalog.apps.map(({ name, description, actions, children }) => ({
    name,
    description,
    actions: [...actions.values()].map(({ action }) => action),
    children: number(children),
    isCalendar: isCalendar(children),
  }));
  const nodes: NodeView[] = [];
  // The map grows while it is walked, until every node has been reached.
  for (const { name, domain, description, examples, children } of numbers.keys()) {
    const { kind, expected, values = examples.map(String) } = domain;
    nodes.push({ name, kind, expected, description, suggestions: values, children: number(children) });
  }
  return { apps, nodes };
}
