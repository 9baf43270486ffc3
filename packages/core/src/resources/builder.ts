import { type any, appendLiteral, isBlank, splitLiteral } from "./literal.ts";
import type { NodeSpec, ResourceNode } from "./node.ts";
import { type Access, Permission } from "./permission.ts";

/** A known type is checked by the compiler. An `unknown` argument is checked when the call is made. */
export type Checked<Given, Accepted> = unknown extends Given ? unknown : Accepted | null | undefined;

/** Marks a node whose one argument gives several needs. */
export interface Splits {
  readonly splits: true;
}

/** One method for each child node: `Flights.create.Flight("DL1").Price(399)`. */
export type Builder<Nodes> = {
  readonly [Name in keyof Nodes]: Nodes[Name] extends NodeSpec<infer Value, infer Below>
    ? <const Given>(
        value: Given & Checked<Given, Value | typeof any>,
      ) => Nodes[Name] extends Splits ? Permission[] : Permission & Builder<Below>
    : never;
};

type Parent = { readonly children: ReadonlyMap<string, ResourceNode> };

const builders = new WeakMap<Parent, typeof Permission>();

/** The class of the permissions that end at `parent`. */
function builderOf(parent: Parent): typeof Permission {
  if (!parent.children.size) return Permission;
  const known = builders.get(parent);
  if (known) return known;
  class Built extends Permission {}
  builders.set(parent, Built);
  for (const node of parent.children.values()) {
    const Child = builderOf(node);
    function value(this: Permission, argument: unknown) {
      const { access, steps } = this;
      const blank = this.blank ?? (isBlank(argument) ? node.name : undefined);
      if (!node.domain.split) {
        return new Child(access, appendLiteral([...steps], node, argument), undefined, blank);
      }
      const pieces = splitLiteral(access, steps, node, argument);
      return blank
        ? pieces.map((each) => new Permission(each.access, each.steps, each.pieceOf, blank))
        : pieces;
    }
    Object.defineProperty(Built.prototype, node.name, { value });
  }
  return Built;
}

/** The builder of an action. It is not itself a permission: that takes at least one node. */
export function createBuilder(access: Access): Record<string, (value: unknown) => unknown> {
  const top = new (builderOf(access.app))(access, []);
  const nodes = [...access.app.children.values()];
  return Object.fromEntries(nodes.map(({ name }) => [name, Reflect.get(top, name).bind(top)]));
}
