import { type ItemIndex, type Key, printValue, type ResourceNode, type Step } from "./node.ts";

/** A place in the tree of grants: all those that share the steps leading here. */
export class Branch<T> {
  /** The grants that end here, and so cover everything below. Never empty. */
  holders: T[] | undefined;
  /** A chain with one fork for each child node that a grant goes on to. */
  forks: Fork<T> | undefined;

  fork(node: ResourceNode): Fork<T> | undefined {
    let fork = this.forks;
    while (fork && fork.node !== node) fork = fork.next;
    return fork;
  }

  add(steps: readonly Step[], holder: T): void {
    let branch: Branch<T> = this;
    for (const step of steps) {
      let fork = branch.fork(step.node);
      if (!fork) {
        fork = new Fork(step.node, branch.forks);
        branch.forks = fork;
      }
      branch = fork.get(step) ?? fork.create(step);
    }
    if (branch.holders) branch.holders.push(holder);
    else branch.holders = [holder];
  }

  remove(steps: readonly Step[], holder: T, depth = 0): void {
    const step = steps[depth];
    if (!step) {
      const at = this.holders?.indexOf(holder) ?? -1;
      if (at >= 0) this.holders?.splice(at, 1);
      if (!this.holders?.length) this.holders = undefined;
      return;
    }
    const fork = this.fork(step.node);
    const below = fork?.get(step);
    below?.remove(steps, holder, depth + 1);
    if (below && !below.holders && !below.forks) fork?.delete(step, below);
    if (fork?.isEmpty) this.forks = withoutEmpty(this.forks);
  }
}

/** The holders of the grants that share a resource with `steps`. */
export function* meeting<T>(branch: Branch<T>, steps: readonly Step[], depth = 0): Generator<T> {
  yield* branch.holders ?? [];
  const step = steps[depth];
  for (let fork = branch.forks; fork; fork = fork.next) {
    if (step && step.node !== fork.node) continue;
    for (const below of fork.meeting(step?.items)) yield* meeting(below, steps, depth + 1);
  }
}

function withoutEmpty<T>(fork: Fork<T> | undefined): Fork<T> | undefined {
  if (!fork || fork.isEmpty) return fork?.next;
  fork.next = withoutEmpty(fork.next);
  return fork;
}

/** The grants' values for one child node of one branch. */
class Fork<T> {
  readonly node: ResourceNode;
  next: Fork<T> | undefined;
  /** Where `?` leads. */
  any: Branch<T> | undefined;
  /** Most forks have one plain value, and a Map for each would triple the memory. */
  firstKey: Key | undefined;
  first: Branch<T> | undefined;
  others: Map<Key, Branch<T>> | undefined;
  /** Lists, ranges and prefixes. Each has one branch, so that lists at several levels do not multiply. */
  wide: { byText: Map<string, Branch<T>>; index: ItemIndex<unknown, Branch<T>> } | undefined;
  /** The plain values in order, built when a range is first needed here. */
  ordered: ItemIndex<unknown, Branch<T>> | undefined;

  constructor(node: ResourceNode, next: Fork<T> | undefined) {
    this.node = node;
    this.next = next;
  }

  get isEmpty(): boolean {
    return !this.any && !this.first && !this.others?.size && !this.wide;
  }

  plain(key: Key): Branch<T> | undefined {
    return key === this.firstKey ? this.first : this.others?.get(key);
  }

  get(step: Step): Branch<T> | undefined {
    if (step.key !== undefined) return this.plain(step.key);
    return step.items ? this.wide?.byText.get(printValue(step)) : this.any;
  }

  create(step: Step): Branch<T> {
    const { items, key } = step;
    const branch = new Branch<T>();
    if (!items) this.any = branch;
    else if (key === undefined) {
      this.wide ??= { byText: new Map(), index: this.node.domain.createIndex() };
      this.wide.byText.set(printValue(step), branch);
      for (const item of items) this.wide.index.add(item, branch);
    } else {
      this.ordered?.add(items[0], branch);
      if (this.first || this.others) this.#spill().set(key, branch);
      else [this.firstKey, this.first] = [key, branch];
    }
    return branch;
  }

  delete(step: Step, branch: Branch<T>): void {
    const { items, key } = step;
    if (!items) this.any = undefined;
    else if (key === undefined) {
      for (const item of items) this.wide?.index.remove(item, branch);
      this.wide?.byText.delete(printValue(step));
      if (!this.wide?.byText.size) this.wide = undefined;
    } else {
      this.ordered?.remove(items[0], branch);
      this.#spill().delete(key);
    }
  }

  /** Adds the branches that bear on a needed item, other than `any`. */
  collect(item: unknown, into: [unknown, Branch<T>][]): void {
    this.wide?.index.collect(item, into);
    const key = this.node.domain.key(item);
    if (key !== undefined) {
      const branch = this.plain(key);
      if (branch) into.push([item, branch]);
    } else if (this.first || this.others) this.#order().collect(item, into);
  }

  *meeting(items: readonly unknown[] | undefined): Generator<Branch<T>> {
    if (this.any) yield this.any;
    if (items) {
      const filings: [unknown, Branch<T>][] = [];
      for (const item of items) this.collect(item, filings);
      yield* new Set(filings.map(([, branch]) => branch));
    } else {
      if (this.first) yield this.first;
      yield* this.others?.values() ?? [];
      yield* this.wide?.byText.values() ?? [];
    }
  }

  #spill(): Map<Key, Branch<T>> {
    this.others ??= new Map();
    if (this.first) this.others.set(this.firstKey as Key, this.first);
    this.firstKey = this.first = undefined;
    return this.others;
  }

  #order(): ItemIndex<unknown, Branch<T>> {
    if (!this.ordered) {
      const { domain } = this.node;
      this.ordered = domain.createIndex();
      for (const [key, branch] of this.#spill()) this.ordered.add(domain.literal(key), branch);
    }
    return this.ordered;
  }
}

/** No single grant was found, but several together might do: only the difference can tell. */
export const UNSURE: unique symbol = Symbol("unsure");

/** The usual case, answered without building anything: one grant that contains the whole need. */
export function findHolder<T>(
  from: Branch<T>,
  steps: readonly Step[],
  start: number,
): T | undefined | typeof UNSURE {
  let otherwise: undefined | typeof UNSURE;
  let branch: Branch<T> | undefined = from;
  for (let depth = start; branch; depth++) {
    if (branch.holders) return branch.holders[0];
    if (depth === steps.length) return steps[depth - 1]?.node.partitioned ? UNSURE : otherwise;
    const step = steps[depth] as Step;
    const fork: Fork<T> | undefined = branch.fork(step.node);
    if (!fork) break;
    if (fork.any || fork.wide) {
      const found = findBeyondPlain(fork, steps, depth);
      if (found === UNSURE) otherwise = UNSURE;
      else if (found !== undefined) return found;
    }
    if (step.key === undefined) return UNSURE;
    branch = fork.plain(step.key);
  }
  return otherwise;
}

function findBeyondPlain<T>(
  fork: Fork<T>,
  steps: readonly Step[],
  depth: number,
): T | undefined | typeof UNSURE {
  let found = fork.any && findHolder(fork.any, steps, depth + 1);
  const { items } = steps[depth] as Step;
  if ((found === undefined || found === UNSURE) && items?.length === 1) {
    fork.wide?.index.containing(items[0], (branch) => {
      found = findHolder(branch, steps, depth + 1) ?? found;
      return found !== undefined && found !== UNSURE;
    });
  }
  return found;
}
