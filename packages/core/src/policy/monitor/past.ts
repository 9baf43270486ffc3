import { compareExact, toExact } from "../../resources/exact.ts";
import { type Amount, plus } from "./amounts.ts";
import { SUMMARY, UNKNOWN } from "./keys.ts";
import type { Memory, Share } from "./memory.ts";
import {
  type Binding,
  type Leaf,
  type Match,
  type Observation,
  PLAIN_MATCH,
  type State,
  textOf,
  valueIn,
} from "./step.ts";

/** An event of a past, with the condition that had to hold at its step. */
export interface AnchorTest {
  readonly leaf: Leaf;
  readonly holds: ((scene: Scene, binding: Binding) => boolean) | undefined;
}

/** A step together with the state before it. */
export class Scene {
  readonly step: Observation;
  readonly state: State;
  #shares: ReadonlyMap<string, Share>[] | undefined;

  #families: Map<string, Share>[] | undefined;

  constructor(step: Observation, state: State) {
    this.step = step;
    this.state = state;
  }

  /** Worked out once, however many bindings ask. */
  sharesOf(past: PastTracker): ReadonlyMap<string, Share> {
    if (!this.step.matches(past.anchor.leaf).length) return NO_SHARES;
    const { id } = past.memory.shape;
    this.#shares ??= [];
    this.#shares[id] ??= past.sharesAt(this);
    return this.#shares[id];
  }

  /** What the step adds under a key. If that restricts, it is what it adds under all of the key's spellings. */
  shareOf(past: PastTracker, key: string): Share | undefined {
    const { id, keys, restricts } = past.memory.shape;
    if (!restricts || !keys.variables.length) return this.sharesOf(past).get(key);
    this.#families ??= [];
    if (!this.#families[id]) {
      const families = new Map<string, Share>();
      for (const [spelt, share] of this.sharesOf(past)) {
        const family = keys.family(spelt);
        families.set(family, { ...share, ...plus(share, families.get(family)) });
      }
      this.#families[id] = families;
    }
    return this.#families[id].get(keys.family(key));
  }
}

/** A running call whose outcome would excuse, with the keys of `since` that have come meanwhile. */
type Watched = readonly [call: number, resets: readonly string[]];

const NO_SHARES: ReadonlyMap<string, Share> = new Map();
const ONE: Amount = { total: 1, doubts: 0 };
const ONE_SHARE: ReadonlyMap<string, Share> = new Map([["", { ...ONE, enders: [""] }]]);
/** Past either of these an outcome excuses less than it might, which is safe. */
const WATCHED_CALLS = 1_000;
const WATCHED_RESETS = 100;

/** Turns steps into changes of the memory of one `seen`, `count` or `sum`. */
export class PastTracker {
  readonly memory: Memory;
  readonly anchor: AnchorTest;
  readonly since: AnchorTest | undefined;
  /** The variable that a `sum` adds up. */
  readonly #summed: string | undefined;
  readonly #watched: string | undefined;

  constructor(memory: Memory, anchor: AnchorTest, since: AnchorTest | undefined, summed: string | undefined) {
    const { id, restricts, anchorAwaits } = memory.shape;
    this.memory = memory;
    this.anchor = anchor;
    this.since = since;
    this.#summed = summed;
    this.#watched = since && anchorAwaits && !restricts ? `${id}w` : undefined;
  }

  /** Brings the memory up to a step, before anything is read at it. */
  approach(step: Observation, state: State): void {
    const { memory } = this;
    const { time, call } = step;
    memory.endOverdue(state, step);
    memory.expire(state, time);
    if (call === undefined) return;
    memory.anchorsInFlight.remove(state, call);
    memory.sincesInFlight.remove(state, call);
  }

  sharesAt(scene: Scene): ReadonlyMap<string, Share> {
    const shares = this.#share(matchesOf(this.anchor, scene));
    const { call } = scene.step;
    if (!this.#watched || call === undefined) return shares;
    const [, resets = [UNKNOWN]] = this.#watchedIn(scene.state).find(([position]) => position === call) ?? [];
    return new Map(
      [...shares].filter(([, { enders }]) => !resets.some((key) => key === UNKNOWN || enders.includes(key))),
    );
  }

  /** Reads all that the step depends on, and returns the change to make once every other past has read too. */
  plan(scene: Scene): () => void {
    const { step, state } = scene;
    const { memory, anchor, since } = this;
    const { restricts, anchorAwaits, sinceAwaits } = memory.shape;
    const shares = scene.sharesOf(this);
    const resets = since && this.#sinceKeys(matchesOf(since, scene));
    return () => {
      for (const key of resets ?? []) memory.reset(state, key, step);
      for (const [key, share] of shares) memory.add(state, key, share, step);
      if (restricts && anchorAwaits)
        memory.anchorsInFlight.add(state, step, this.#share(step.running(anchor.leaf)));
      if (!restricts && sinceAwaits && since) {
        const keys = this.#sinceKeys(step.running(since.leaf));
        memory.sincesInFlight.add(state, step, new Map(keys.map((key) => [key, ONE])));
      }
      if (this.#watched) this.#watch(this.#watched, scene, resets ?? []);
    };
  }

  #watch(row: string, { step, state }: Scene, resets: readonly string[]): void {
    const before = this.#watchedIn(state);
    const starts = step.running(this.anchor.leaf).length > 0;
    if (!starts && !(before.length && (resets.length || step.call !== undefined))) return;
    const watched = before.flatMap(([call, earlier]): Watched[] => {
      const all = [...new Set([...earlier, ...resets])];
      return call === step.call || all.length > WATCHED_RESETS ? [] : [[call, all]];
    });
    if (starts) watched.push([step.position, []]);
    state.set(row, watched.length ? watched.slice(-WATCHED_CALLS) : undefined);
  }

  #watchedIn(state: State): readonly Watched[] {
    return (state.get(this.#watched ?? "") as Watched[] | undefined) ?? [];
  }

  #sinceKeys(matches: readonly Match[]): string[] {
    if (!matches.length) return [];
    return [...new Set(matches.flatMap(({ binding }) => this.memory.keysOfSince(binding)))];
  }

  #share(matches: readonly Match[]): ReadonlyMap<string, Share> {
    if (!matches.length) return NO_SHARES;
    const { memory } = this;
    const { keys, sinceKeys } = memory.shape;
    if (matches === PLAIN_MATCH && !keys.variables.length && !this.#summed) return ONE_SHARE;
    const shares = new Map<string, Share & { unit: number }>();
    for (const { unit, binding } of matches) {
      const amount = this.#amountOf(binding);
      if (!amount) continue;
      const enders = memory.endersOf(binding);
      for (const key of memory.keysOfAnchor(binding)) {
        const earlier = shares.get(key);
        if (earlier?.unit === unit && !this.#summed) continue;
        const { total, doubts } = plus(amount, earlier);
        // No one binding's `since` may end what holds the steps of others.
        const isMixed = key === UNKNOWN || key === SUMMARY || (sinceKeys?.nests && key !== keys.own(binding));
        shares.set(key, { total, doubts, unit, enders: isMixed ? [] : enders });
      }
    }
    return shares;
  }

  #amountOf(binding: Binding): Amount | undefined {
    if (!this.#summed) return ONE;
    const { restricts } = this.memory.shape;
    const total = toExact(textOf(valueIn(binding, this.#summed), restricts));
    if (total !== undefined && compareExact(total, 0) >= 0) return { total, doubts: 0 };
    return restricts || total !== undefined ? { total: 0, doubts: 1 } : undefined;
  }
}

function matchesOf({ leaf, holds }: AnchorTest, scene: Scene): readonly Match[] {
  const matches = scene.step.matches(leaf);
  return holds && matches.length ? matches.filter(({ binding }) => holds(scene, binding)) : matches;
}
