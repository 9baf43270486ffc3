import type { State } from "./step.ts";

const READ_AHEAD = 1_000;

/** A first-in, first-out list in keyed state, with a row for each item so that a step writes little. */
export class Queue<Item> {
  readonly #prefix: string;

  constructor(prefix: string) {
    this.#prefix = prefix;
  }

  at(state: State, offset: number): Item | undefined {
    const ends = this.#ends(state);
    if (!ends) return undefined;
    const at = ends[0] + offset;
    const item = state.get(this.#prefix + at) as Item | undefined;
    // It has not been read from the store yet. Looking for those after it has them read together.
    if (item === undefined)
      for (let next = at; next < Math.min(ends[1], at + READ_AHEAD); next++) state.get(this.#prefix + next);
    return item;
  }

  push(state: State, item: Item): void {
    const [first, end] = this.#ends(state) ?? [0, 0];
    state.set(this.#prefix + end, item);
    state.set(this.#prefix, [first, end + 1]);
  }

  shift(state: State): void {
    const [first, end] = this.#ends(state) ?? [0, 0];
    state.set(this.#prefix + first, undefined);
    state.set(this.#prefix, first + 1 < end ? [first + 1, end] : undefined);
  }

  #ends(state: State): readonly [first: number, end: number] | undefined {
    return state.get(this.#prefix) as [number, number] | undefined;
  }
}
