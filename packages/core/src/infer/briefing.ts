import type { ResourceNode } from "../resources/node.ts";
import type { Catalog } from "../resources/parse.ts";

const SYNTAX = `A permission is: action App:Node(value)::Child(value)
- A node covers everything below it. ? is every value. a|b is a list.
- Numbers have inclusive ranges: 1..15, ..400, 10.. . Put a value with ( ) | or " in JSON quotes.
- No action implies another.`;

/** Tells a model how to write permissions, and which there are. */
export function describeApps(catalog: Catalog): string {
  const apps = catalog.apps.map(({ name, description, actions, children }) => {
    const head = `${name}${description ? `: ${description}` : ""}`;
    const verbs = [...actions.values()].map(({ action }) => action).join(", ");
    return [head, `  Actions: ${verbs}`, ...describeNodes(children, "  ", new Set())].join("\n");
  });
  return [SYNTAX, "The apps, with each node's children indented below it:", ...apps].join("\n\n");
}

function describeNodes(nodes: ResourceNode["children"], indent: string, listed: Set<unknown>): string[] {
  // A tree may refer to itself.
  if (nodes.size && listed.has(nodes))
    return [`${indent}${[...nodes.values()].map(({ name }) => name).join(", ")}: as above`];
  listed.add(nodes);
  return [...nodes.values()].flatMap(({ name, domain, description, examples, children }) => {
    const about = [domain.expected, description, examples.length && `such as ${examples.join(", ")}`];
    return [
      `${indent}${name}: ${about.filter(Boolean).join("; ")}`,
      ...describeNodes(children, `${indent}  `, listed),
    ];
  });
}
