import type { Transaction } from "../journal/transaction.ts";
import type { Permission } from "../resources/permission.ts";
import { Assessment } from "./assessment.ts";
import type { Call } from "./call.ts";
import { spend } from "./holdings.ts";
import type { NeedSource } from "./signature.ts";

/** Whether one item of a result or a page may be shown. */
export interface ItemVerdict {
  readonly allowed: boolean;
  readonly missing: readonly Permission[];
  readonly rules: readonly string[];
}

interface Item {
  readonly needs: readonly Permission[];
  verdict: ItemVerdict;
}

const ALLOWED: ItemVerdict = Object.freeze({ allowed: true, missing: [], rules: [] });
const UNKNOWN: ItemVerdict = Object.freeze({ ...ALLOWED, allowed: false });
/** How many needs may be tested to find the items that fit together. What is undecided by then is withheld. */
const MOST_TESTED = 250_000;

/** The needs of each item, or `undefined` where they cannot be worked out. */
export async function needsOfItems(
  { actor }: Call,
  items: readonly unknown[],
  source: NeedSource,
): Promise<(Permission[] | undefined)[]> {
  const needs: (Permission[] | undefined)[] = [];
  for (const item of items) {
    try {
      const found = source.of(item, actor.caller.context);
      needs.push(found instanceof Promise ? await found : found);
    } catch {
      needs.push(undefined);
    }
  }
  return needs;
}

/** Records the items that may be shown, as one step, before anyone sees them. */
export async function admitItems(
  call: Call,
  items: readonly unknown[],
  source: NeedSource,
): Promise<ItemVerdict[]> {
  const { engine, caller } = call.actor;
  const needs = await needsOfItems(call, items, source);
  if (!needs.length) return [];
  return engine.write(caller.principal, caller.thread, (transaction) => {
    const all = needs.map((each) => ({ needs: each ?? [], verdict: each ? ALLOWED : UNKNOWN }));
    return new Showing(transaction, call).admit(all);
  });
}

export async function checkItems(
  call: Call,
  items: readonly unknown[],
  source: NeedSource,
): Promise<ItemVerdict[]> {
  const { engine, caller } = call.actor;
  const needsOfAll = await needsOfItems(call, items, source);
  return engine.read(caller.principal, caller.thread, (transaction) => {
    const shadow = engine.modeOf(transaction) === "shadow";
    return needsOfAll.map((needs) => {
      if (!needs) return shadow ? ALLOWED : UNKNOWN;
      const { code, missing, rules } = Assessment.make(transaction, call, { kind: "items", needs });
      return code ? { allowed: shadow, missing, rules } : ALLOWED;
    });
  });
}

class Showing {
  readonly #transaction: Transaction;
  readonly #call: Call;

  constructor(transaction: Transaction, call: Call) {
    this.#transaction = transaction;
    this.#call = call;
  }

  admit(items: readonly Item[]): ItemVerdict[] {
    const transaction = this.#transaction;
    const { engine } = this.#call.actor;
    const shadow = engine.modeOf(transaction) === "shadow";
    const needs = items.flatMap((item) => item.needs);
    const whole = shadow ? this.#assess(needs) : undefined;
    if (engine.history.rulebook.stopping.find({ kind: "items", name: "", needs }).length) {
      // Which items fit together is found out first, so that one that is then withheld uses nothing up.
      transaction.attempt(() => this.#drawEach(items, true), false);
      this.#dropClashes(items.filter(isAllowed));
    }
    const grants = this.#drawEach(items);
    const shown = shadow ? items : items.filter(isAllowed);
    const step = this.#assess(shown.flatMap((item) => item.needs));
    const body = { kind: "items", ...step.record(), grants, withheld: items.length - shown.length } as const;
    const entry = whole?.code
      ? ({ ...body, verdict: "shadowed", ...whole.objection(whole.code) } as const)
      : ({ ...body, verdict: "allowed" } as const);
    if (step.needs.length) step.admit(entry);
    else transaction.append(entry);
    return items.map(({ verdict }) => (shadow ? { ...verdict, allowed: true } : verdict));
  }

  /** In a trial, each item also counts against those after it. */
  #drawEach(items: readonly Item[], isTrial = false): string[] {
    const grants = new Set<string>();
    for (const item of items) {
      if (!isAllowed(item) || !item.needs.length) continue;
      const { code, missing, rules, draw } = Assessment.make(this.#transaction, this.#call, {
        kind: "items",
        needs: item.needs,
      });
      if (code) item.verdict = { allowed: false, missing, rules };
      if (code) continue;
      for (const id of spend(this.#transaction, draw)) grants.add(id);
      if (isTrial)
        this.#call.actor.engine.history.tally(this.#transaction, {
          kind: "items",
          name: "",
          needs: item.needs,
        });
    }
    return [...grants];
  }

  /**
   * Items that each pass may still trip a rule together, as on both sides of a wall. Earlier ones win. They are tried in runs
   * that double while they fit, and an item that needs the same as one that clashed is not tried again.
   */
  #dropClashes(items: readonly Item[]): void {
    const { history } = this.#call.actor.engine;
    const clashes = new Map<string, ItemVerdict>();
    let fitting: readonly Permission[] = [];
    let tested = 0;
    for (let at = 0, length = items.length; at < items.length; ) {
      const item = items[at] as Item;
      let verdict = clashes.get(String(item.needs)) ?? (tested > MOST_TESTED ? UNKNOWN : undefined);
      if (!verdict) {
        const needs = fitting.concat(items.slice(at, at + length).flatMap((each) => each.needs));
        const seen = history.observe(this.#transaction, { kind: "items", name: this.#call.tool, needs });
        const rules = history.test(this.#transaction, seen).map(({ rule }) => rule.name);
        tested += needs.length;
        if (!rules.length) [fitting, at, length] = [needs, at + length, 2 * length];
        else if (length > 1) length >>= 1;
        else verdict = { allowed: false, missing: [], rules };
      }
      if (!verdict) continue;
      clashes.set(String(item.needs), verdict);
      item.verdict = verdict;
      at++;
    }
  }

  #assess(needs: readonly Permission[]): Assessment {
    return new Assessment(this.#transaction, this.#call, { kind: "items", needs });
  }
}

function isAllowed({ verdict }: Item): boolean {
  return verdict.allowed;
}
