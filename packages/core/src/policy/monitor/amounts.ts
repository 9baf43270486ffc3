import { addExact, type Exact, printExact, toExact } from "../../resources/exact.ts";
import { KeyedRows } from "./keyed-rows.ts";
import { type Keys, UNKNOWN } from "./keys.ts";
import type { State } from "./step.ts";

export interface Amount {
  readonly total: Exact;
  /** How many amounts in it are unknown or negative. */
  readonly doubts: number;
}

export const NOTHING: Amount = { total: 0, doubts: 0 };

export function plus(a: Amount, b: Amount | undefined): Amount {
  return b ? { total: addExact(a.total, b.total), doubts: a.doubts + b.doubts } : a;
}

export function minus(a: Amount, { total, doubts }: Amount): Amount {
  const negated = typeof total === "number" ? -total : (toExact(`-${printExact(total)}`) ?? 0);
  return plus(a, { total: negated, doubts: -doubts });
}

/** An earlier step that a rule's verdict rests on. */
export interface Evidence {
  readonly position: number;
  readonly time: number;
  readonly name: string;
}

type Pending = Amount & Evidence & { readonly calls: number };

/** What the outcomes of calls that are still running, or were never recorded, could add. */
export class InFlight {
  readonly byKey: KeyedRows<Pending>;
  readonly #byCall: string;

  constructor(prefix: string, keys: Keys) {
    this.byKey = new KeyedRows(`${prefix}k`, keys);
    this.#byCall = `${prefix}c`;
  }

  get(state: State, key: string): Pending | undefined {
    return this.byKey.get(state, key);
  }

  add(state: State, { position, time, name }: Evidence, amounts: ReadonlyMap<string, Amount>): void {
    if (!amounts.size) return;
    const kept: [string, Amount][] = [];
    for (const [spelt, { total, doubts }] of amounts) {
      const [key, amount] = [this.byKey.isCrowded(state, spelt) ? UNKNOWN : spelt, { total, doubts }];
      kept.push([key, amount]);
      const earlier = this.get(state, key) ?? { ...NOTHING, position, time, name, calls: 0 };
      this.byKey.set(state, key, { ...earlier, ...plus(earlier, amount), calls: earlier.calls + 1 });
    }
    state.set(this.#byCall + position, kept);
  }

  remove(state: State, call: number): void {
    for (const [key, amount] of (state.get(this.#byCall + call) ?? []) as [string, Amount][]) {
      const earlier = this.get(state, key);
      const others = earlier && earlier.calls > 1;
      this.byKey.set(
        state,
        key,
        others ? { ...earlier, ...minus(earlier, amount), calls: earlier.calls - 1 } : undefined,
      );
    }
    state.set(this.#byCall + call, undefined);
  }
}
