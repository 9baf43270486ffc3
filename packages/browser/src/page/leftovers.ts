import type { ElementPlan } from "./plan.ts";

interface Stamp {
  readonly content: string;
  readonly parameters: readonly string[];
}

/**
 * A single-page app changes its address before its content. So what is on the page when the address changes keeps the
 * parameters of the old address, for as long as it stays as it is.
 */
export class Leftovers {
  readonly #stamps = new Map<ElementPlan, WeakMap<Node, Stamp>>();

  stamp(plan: ElementPlan, parameters: readonly string[], nodes: Iterable<Node>): void {
    const stamps = this.#stamps.get(plan) ?? new WeakMap<Node, Stamp>();
    this.#stamps.set(plan, stamps);
    for (const node of nodes) {
      const content = this.#contentOf(node);
      if (content && stamps.get(node)?.content !== content) stamps.set(node, { content, parameters });
    }
  }

  /** The parameters of each earlier address from which one of these nodes is left. */
  among(plan: ElementPlan, nodes: Iterable<Node>): Set<readonly string[]> {
    const stamps = this.#stamps.get(plan);
    const found = new Set<readonly string[]>();
    for (const node of stamps ? nodes : []) {
      const stamp = stamps?.get(node);
      if (stamp && stamp.content === this.#contentOf(node)) found.add(stamp.parameters);
    }
    return found;
  }

  #contentOf(node: Node): string {
    if (!(node instanceof Element)) return node instanceof Text ? node.data.trim() : "";
    if (node.matches("input, textarea")) return (node as HTMLInputElement).value;
    return node.localName === "canvas"
      ? "drawing"
      : (node.getAttribute("src") ?? node.getAttribute("srcdoc") ?? "");
  }
}
