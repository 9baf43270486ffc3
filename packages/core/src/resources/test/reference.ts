// A slow, obvious meaning for specs: the list of resources that each names, in a world small enough to list.
// It shares no code with the engine.

export interface Kind {
  readonly type: "text" | "oneOf" | "integer" | "decimal";
  /** One value for each class of values that specs can tell apart. */
  readonly values: readonly string[];
  /** The values that specs may name. */
  readonly named: readonly string[];
  readonly children?: readonly string[];
  readonly partitioned?: boolean;
}

/** Stands for all the names that no spec mentions. */
const UNNAMED = "unnamed";

const spaced = (list: string) => list.split(" ");
const text = { type: "text", values: ["a", "b", UNNAMED], named: ["a", "b"] } as const;
const listed = (type: Kind["type"], list: string) => ({ type, values: spaced(list), named: spaced(list) });
const integer = { type: "integer", values: spaced("-1 0 1 2 3 4"), named: spaced("0 1 2 3") } as const;
const decimal = {
  type: "decimal",
  values: spaced("-0.5 0 0.5 1 1.5 2 2.5"),
  named: spaced("0 1 2"),
} as const;

export const TREES = ["Owner", "Year", "Folder", "Price"];

export const KINDS: Readonly<Record<string, Kind>> = {
  Owner: { ...text, children: ["Repo", "Plan"] },
  Repo: { ...text, children: ["Issue"] },
  Issue: integer,
  Plan: { ...listed("oneOf", "free paid"), children: ["Cost", "Tag"], partitioned: true },
  Cost: decimal,
  Tag: text,
  Year: { ...listed("integer", "1 2 3"), children: ["Month"], partitioned: true },
  Month: { ...listed("integer", "1 2 3 4"), children: ["Day"], partitioned: true },
  Day: listed("integer", "1 2 3 4"),
  Folder: { ...text, children: ["Folder", "File"] },
  File: listed("oneOf", "x y z"),
  Price: { ...decimal, children: ["Seat"] },
  Seat: { ...integer, children: ["File"], partitioned: true },
};

export const DEPTH = 3;

export const lastDay = (year: number, month: number): number => (month === 2 ? (year === 2 ? 3 : 2) : 4);

/** What belongs to a node itself and to none of its children. A partitioned node has no such part. */
type Resource = readonly (readonly [node: string, value: string])[];

function resourcesUnder(above: Resource, nodes: readonly string[]): Resource[] {
  if (above.length === DEPTH) return [];
  return nodes.flatMap((node) => {
    const { values, children = [], partitioned } = KINDS[node] as Kind;
    const [year, month] = above.map(([, value]) => Number(value));
    return values
      .filter((value) => node !== "Day" || Number(value) <= lastDay(year as number, month as number))
      .flatMap((value) => {
        const here: Resource = [...above, [node, value]];
        return [...(partitioned ? [] : [here]), ...resourcesUnder(here, children)];
      });
  });
}

const WORLD = resourcesUnder([], TREES);

function holds(item: string, value: string): boolean {
  if (!item.includes("..")) return item === "?" || item === value;
  const [low, high] = item.split("..");
  return Number(low || -Infinity) <= Number(value) && Number(value) <= Number(high || Infinity);
}

/** The resources that permissions name, each as `action index`. */
export function denote(permissions: readonly unknown[]): Set<string> {
  const named = new Set<string>();
  for (const permission of permissions) {
    const [action] = String(permission).split(" ");
    const steps = [...String(permission).matchAll(/(\w+)\((.*?)\)/g)];
    WORLD.forEach((resource, index) => {
      const within = steps.every(([, node, items = ""], depth) => {
        const [name, value = ""] = resource[depth] ?? [];
        return name === node && items.split("|").some((item) => holds(item, value));
      });
      if (within) named.add(`${action} ${index}`);
    });
  }
  return named;
}

export function uncovered(needs: readonly unknown[], grants: readonly unknown[]): Set<string> {
  const held = denote(grants);
  return new Set([...denote(needs)].filter((resource) => !held.has(resource)));
}

export const covers = (needs: readonly unknown[], grants: readonly unknown[]): boolean =>
  uncovered(needs, grants).size === 0;

/** The least that specs can name and that contains these resources. */
export function smallestAround(resources: ReadonlySet<string>): Set<string> {
  const specs = [...resources].map((resource) => {
    const [action, index] = resource.split(" ");
    const steps = WORLD[Number(index)]?.map(([node, value]) => `${node}(${smallestItem(value)})`);
    return `${action} World:${steps?.join("::")}`;
  });
  return denote(specs);
}

function smallestItem(value: string): string {
  if (value === UNNAMED) return "?";
  if (!value.endsWith(".5")) return value;
  const ends = [Number(value) - 0.5, Number(value) + 0.5].map(String);
  return ends.map((end) => (decimal.named.includes(end) ? end : "")).join("..");
}
