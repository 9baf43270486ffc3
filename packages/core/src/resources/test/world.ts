// The reference's world as an app, and random permissions in it.
import * as fc from "fast-check";
import { defineApp } from "../app.ts";
import { oneOf, text } from "../names.ts";
import type { NodeSpec, Step } from "../node.ts";
import { decimal, integer } from "../numbers.ts";
import { Catalog } from "../parse.ts";
import { DEPTH, denote, KINDS, type Kind, lastDay, TREES } from "./reference.ts";

function numbersOf({ items }: Step): number[] {
  const intervals = items as { low: number; high: number }[] | undefined;
  return [1, 2, 3, 4].filter((n) => intervals?.some(({ low, high }) => low <= n && n <= high) ?? true);
}

function maxUnder(above: readonly Step[]): number {
  const [years = [], months = []] = above.map(numbersOf);
  return Math.max(...years.flatMap((year) => months.map((month) => lastDay(year, month))));
}

const File = oneOf(["x", "y", "z"]);
const Folder: NodeSpec = text({ children: () => ({ Folder, File }) });
const Day = integer({ min: 1, max: 4, maxUnder });
const Month = integer({ min: 1, max: 4, partitioned: true, children: { Day } });
const Plan = oneOf(["free", "paid"], { partitioned: true, children: { Cost: decimal(), Tag: text() } });

export const World = defineApp("World", {
  actions: ["read", "write"],
  resources: {
    Owner: text({ children: { Repo: text({ children: { Issue: integer() } }), Plan } }),
    Year: integer({ min: 1, max: 3, partitioned: true, children: { Month } }),
    Folder,
    Price: decimal({ children: { Seat: integer({ partitioned: true, children: { File } }) } }),
  },
});

export const catalog = new Catalog([World]);
export const parse = (text: string) => catalog.parse(text);

function valueIn({ type, named }: Kind): fc.Arbitrary<string> {
  const one = fc.constantFrom(...named);
  const end = fc.constantFrom(...named, "");
  const range = fc
    .tuple(end, end)
    .map(([low, high]) => (low && high && low > high ? `${high}..${low}` : `${low}..${high}`));
  const item = type === "integer" || type === "decimal" ? fc.oneof(one, range) : one;
  const list = fc.array(item, { minLength: 2, maxLength: 3 }).map((items) => items.join("|"));
  return fc.oneof(fc.constant("?"), item, item, list);
}

function specFrom(node: string, depth: number): fc.Arbitrary<string> {
  const kind = KINDS[node] as Kind;
  const step = valueIn(kind).map((value) => `${node}(${value})`);
  if (depth === DEPTH || !kind.children) return step;
  const below = fc.oneof(...kind.children.map((child) => specFrom(child, depth + 1)));
  const longer = fc.tuple(step, below).map((steps) => steps.join("::"));
  return fc.oneof({ arbitrary: step, weight: 1 }, { arbitrary: longer, weight: depth === 1 ? 6 : 3 });
}

function permissionIn(tree: string): fc.Arbitrary<string> {
  return fc
    .tuple(fc.constantFrom("read", "read", "read", "read", "read", "read", "write"), specFrom(tree, 1))
    .map(([action, spec]) => `${action} World:${spec}`)
    .filter((text) => denote([text]).size > 0);
}

export const permission = fc.oneof(...TREES.map(permissionIn));

/** Builds a case out of permissions that are mostly of one tree, so that they overlap. */
export function inOneTree<T>(build: (permission: fc.Arbitrary<string>) => fc.Arbitrary<T>): fc.Arbitrary<T> {
  return fc.oneof(
    ...TREES.map((tree) => build(fc.oneof({ arbitrary: permissionIn(tree), weight: 12 }, permission))),
  );
}
