import { PermissionIndex } from "../resources/permission-index.ts";
import type { GrantIndex, Held } from "./grant-index.ts";

/**
 * Grants in a fixed order of preference. Each half has an index of its own, so the first grant that
 * passes a test is found without trying them all.
 */
export class Ranking {
  /** The grants that are in the ranking now. */
  readonly index: GrantIndex = new PermissionIndex();
  readonly #order: readonly Held[];
  readonly #present: Set<Held>;
  readonly #rank: ReadonlyMap<Held, number>;
  #halves: [Ranking, Ranking] | undefined;

  constructor(
    order: readonly Held[],
    present = new Set(order),
    rank: ReadonlyMap<Held, number> = new Map(order.map((held, at) => [held, at])),
  ) {
    this.#order = order;
    this.#present = present;
    this.#rank = rank;
    for (const held of order) if (present.has(held)) this.index.add(held.permission, held);
  }

  /** The first grant that passes alone. Whatever includes such a grant must pass too. */
  first(passes: (grants: GrantIndex) => boolean): Held | undefined {
    if (!passes(this.index)) return undefined;
    if (this.#order.length < 2) return this.#order.find((held) => this.#present.has(held));
    const middle = this.#order.length >> 1;
    this.#halves ??= [
      new Ranking(this.#order.slice(0, middle), this.#present, this.#rank),
      new Ranking(this.#order.slice(middle), this.#present, this.#rank),
    ];
    return this.#halves[0].first(passes) ?? this.#halves[1].first(passes);
  }

  add(held: Held): void {
    this.#present.add(held);
    for (const { index } of this.#pathTo(held)) index.add(held.permission, held);
  }

  remove(held: Held): void {
    this.#present.delete(held);
    for (const { index } of this.#pathTo(held)) index.remove(held.permission, held);
  }

  *#pathTo(held: Held): Generator<Ranking> {
    const rankOf = (each: Held | undefined) => this.#rank.get(each as Held) ?? 0;
    for (let ranking: Ranking | undefined = this; ranking; ) {
      yield ranking;
      const halves: [Ranking, Ranking] | undefined = ranking.#halves;
      ranking = halves && (rankOf(held) < rankOf(halves[1].#order[0]) ? halves[0] : halves[1]);
    }
  }
}
