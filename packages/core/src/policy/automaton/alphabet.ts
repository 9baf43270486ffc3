import { printEvent } from "../language/print-rule.ts";
import type { Leaf } from "../monitor/step.ts";
import { conditionsOf } from "../parts.ts";
import type { Rule, RuleEvent } from "../rule.ts";
import type { Letter } from "./automaton.ts";
import { implies, leavesNoDoubt } from "./implication.ts";
import { checkSize } from "./obstacle.ts";

/** The leaves that always agree, as one. A letter has a number in each column. */
export interface Column extends Leaf {
  /** More matches than this make no difference to the rule. */
  most: number;
}

/** A step has one phase, and at most one tool or event. */
interface Setting {
  readonly phase: Letter["phase"];
  /** `undefined` is a tool that the rule does not name, and `null` is needs alone. */
  readonly name: string | undefined | null;
}

/** The kinds of step that a rule can tell apart. It may list some that never occur, and leaves none out. */
export class Alphabet {
  readonly columns: Column[] = [];
  /** Simplest first, so letter 0 is a step that the rule has nothing to do with. */
  readonly letters: Letter[];
  readonly #columnOf = new Map<RuleEvent, number>();
  readonly #numbers: Map<string, number>;

  constructor(rule: Rule, leaves: readonly Leaf[], singleNeeds: boolean) {
    const keys: string[] = [];
    for (const leaf of leaves) {
      const { event, restricts } = leaf;
      const key = `${leavesNoDoubt(event) || restricts} ${printEvent(event)}`;
      if (!keys.includes(key)) this.columns[keys.push(key) - 1] = { ...leaf, most: 1 };
      this.#columnOf.set(event, keys.indexOf(key));
    }
    for (const condition of singleNeeds ? [] : conditionsOf(rule)) {
      if (condition.kind !== "count" || condition.past.anchor.event.kind !== "resource") continue;
      const column = this.columns[this.columnOf(condition.past.anchor.event)] as Column;
      checkSize("needs", Number(condition.bound));
      column.most = Math.max(column.most, Number(condition.bound) + 1);
    }
    const weight = ({ matches }: Letter) => matches.reduce((sum, count) => sum + count);
    this.letters = combinations(this.columns).sort((a, b) => weight(a) - weight(b));
    this.#numbers = new Map(this.letters.map(({ matches }, letter) => [String(matches), letter]));
  }

  columnOf(event: RuleEvent): number {
    return this.#columnOf.get(event) as number;
  }

  /** The letter of a step, from how often it matches the event of each column. */
  find(count: (column: Column, at: number) => number): number | undefined {
    return this.#numbers.get(
      String(this.columns.map((column, at) => Math.min(count(column, at), column.most))),
    );
  }
}

function combinations(columns: readonly Column[]): Letter[] {
  const within = columns.map((narrow) => columns.map((wide) => implies(narrow, wide)));
  const found = new Map<string, Letter>();

  function extend(setting: Setting, matches: readonly number[]): void {
    const at = matches.length;
    const column = columns[at];
    if (!column) {
      if (!found.has(String(matches))) found.set(String(matches), { phase: setting.phase, matches });
      checkSize("letters", found.size);
      return;
    }
    let [least, most] = rangeOf(column, setting);
    for (const [other, count] of matches.entries()) {
      if (within[other]?.[at]) least = Math.max(least, Math.min(count, column.most));
      if (within[at]?.[other] && count < (columns[other] as Column).most) most = Math.min(most, count);
    }
    for (let count = least; count <= most; count++) extend(setting, [...matches, count]);
  }

  for (const setting of settingsOf(columns)) extend(setting, []);
  return [...found.values()];
}

function settingsOf(columns: readonly Column[]): Setting[] {
  const named = columns.flatMap(({ event }): Setting[] => {
    if (event.kind === "any") return [];
    if (event.kind === "emitted") return [{ phase: "emitted", name: event.name }];
    const needsAlone = { phase: event.phase, name: null };
    return event.kind === "call" ? [{ phase: event.phase, name: event.tool }] : [needsAlone];
  });
  const distinct = new Map(named.map((setting) => [JSON.stringify(setting), setting]));
  return [{ phase: "emitted", name: undefined }, ...distinct.values()];
}

function rangeOf({ event, most }: Column, { phase, name }: Setting): [least: number, most: number] {
  if (event.kind === "any") return [1, 1];
  if ((event.kind === "emitted" ? "emitted" : event.phase) !== phase) return [0, 0];
  if (event.kind === "resource") return [0, most];
  const wanted = event.kind === "call" ? event.tool : event.name;
  if (name === null || (wanted !== undefined && wanted !== name)) return [0, 0];
  return [leavesNoDoubt(event) ? 1 : 0, 1];
}
