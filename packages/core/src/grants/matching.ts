import { type Claim, usesOf } from "./claim.ts";
import type { Held } from "./grant-index.ts";
import { Ranking } from "./ranking.ts";

/** Gives as many claims as possible one grant each, so that none takes the only grant that another could use. */
export class Matching {
  /** The grants that have a use left. */
  readonly room: Ranking;
  readonly #order: readonly Held[];
  readonly #served = new Map<Held, Set<Claim>>();
  /** A search that fails leaves the grants that it tried full for good, so they stay out of this ranking. */
  #untried: Ranking | undefined;

  constructor(order: readonly Held[]) {
    this.#order = order;
    this.room = new Ranking(order);
  }

  /** The uses taken from each grant. */
  get taken(): [Held, number][] {
    return [...this.#served].map(([held, claims]) => [held, claims.size]);
  }

  /** Finds one grant for the whole claim, moving other claims if that makes room. */
  place(claim: Claim): boolean {
    const held = this.room.first(claim.isCovered);
    if (held) this.take(held, claim);
    return held !== undefined || (this.#served.size > 0 && this.#makeRoom(claim));
  }

  take(held: Held, claim: Claim): void {
    const claims = (this.#served.get(held) ?? new Set<Claim>()).add(claim);
    this.#served.set(held, claims);
    if (claims.size === usesOf(held)) this.room.remove(held);
  }

  /** Searches breadth first for a chain of claims, each of which can take the place of the next. */
  #makeRoom(claim: Claim): boolean {
    this.#untried ??= new Ranking(this.#order);
    const untried = this.#untried;
    const tried: Held[] = [];
    const reached = new Map<Claim, Move | undefined>([[claim, undefined]]);
    for (const taker of reached.keys()) {
      for (let held = untried.first(taker.isCovered); held; held = untried.first(taker.isCovered)) {
        untried.remove(held);
        tried.push(held);
        for (const leaver of this.#served.get(held) ?? []) {
          reached.set(leaver, { held, taker, leaver });
          const spare = this.room.first(leaver.isCovered);
          if (!spare) continue;
          this.take(spare, leaver);
          for (let move = reached.get(leaver); move; move = reached.get(move.taker)) {
            this.#served.get(move.held)?.add(move.taker).delete(move.leaver);
          }
          for (const each of tried) untried.add(each);
          return true;
        }
      }
    }
    return false;
  }
}

interface Move {
  readonly held: Held;
  readonly taker: Claim;
  readonly leaver: Claim;
}
