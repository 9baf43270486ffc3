import type { Rule } from "../rule.ts";
import type { Automaton, AutomatonColumn, Letter, Transition } from "./automaton.ts";

/** For each column, the least and the most matches. */
type Box = (readonly [least: number, most: number])[];

/** The table, grouped and labelled. Each step fits the label of exactly one transition out of a state. */
export function transitionsOf(automaton: Automaton): Transition[] {
  const labels = new Map<string, string>();
  return automaton.next.flatMap((row, from) => {
    const fired = automaton.fires[from] as boolean[];
    const groups = [...Map.groupBy(row.keys(), (letter) => `${row[letter]} ${fired[letter]}`).values()];
    return groups.map((letters) => {
      const first = letters[0] as number;
      const rest = groups.length > 1 ? "anything else" : "anything";
      const label = first === 0 ? rest : (labels.get(String(letters)) ?? labelOf(automaton, letters));
      if (first !== 0) labels.set(String(letters), label);
      return { from, to: row[first] as number, fires: fired[first] as boolean, letters, label };
    });
  });
}

/** The arrows of a rule's picture. */
export function arrowsOf(automaton: Automaton, effect: Rule["effect"]): Omit<Transition, "letters">[] {
  // A step that changes nothing and is let through needs no arrow. A forbidden one is not recorded, so it leads nowhere.
  const steps = transitionsOf(automaton)
    .filter(({ from, to, fires }) => fires || from !== to)
    .map((step) => (step.fires && effect === "forbid" ? { ...step, to: step.from } : step));
  return [...Map.groupBy(steps, ({ from, to, fires }) => `${from} ${to} ${fires}`).values()].map((alike) => {
    const { from, to, fires } = alike[0] as Transition;
    return { from, to, fires, label: alike.map(({ label }) => label).join(", or ") };
  });
}

/** Covers the letters with boxes, each widened for as long as it takes in no other letter. */
function labelOf({ columns, letters }: Automaton, chosen: readonly number[]): string {
  const wanted = new Set(chosen);
  const others = letters.filter((_, letter) => !wanted.has(letter));
  const boxes: Box[] = [];
  for (const letter of chosen.map((each) => letters[each] as Letter)) {
    if (boxes.some((box) => holds(box, letter))) continue;
    let box: Box = letter.matches.map((count) => [count, count]);
    const widen = (column: number, least: number, most: number) => {
      const wider = box.with(column, [least, most]);
      const fits = !others.some((other) => holds(wider, other));
      if (fits) box = wider;
      return fits;
    };
    // What must be absent goes first, since "a" reads better than "not b".
    for (const [column, { most }] of columns.entries()) {
      const count = letter.matches[column] as number;
      if (count < most && !widen(column, count, most)) {
        for (let high = count + 1; high < most && widen(column, count, high); ) high++;
      }
    }
    for (const [column, [least, most]] of box.entries()) if (least) widen(column, 0, most);
    boxes.push(box);
  }
  const phrases = boxes.map((box) =>
    box.flatMap((range, at) => phrase(columns[at] as AutomatonColumn, range)),
  );
  return phrases.map((parts) => parts.join(" and ")).join(", or ");
}

function holds(box: Box, { matches }: Letter): boolean {
  return matches.every((count, column) => {
    const range = box[column] as Box[number];
    return range[0] <= count && count <= range[1];
  });
}

function phrase({ label, most: all }: AutomatonColumn, [least, most]: Box[number]): string[] {
  if (most === 0) return [`not ${label}`];
  if (most === all) return least > 1 ? [`${least} or more × ${label}`] : least ? [label] : [];
  return [`${least === most ? least : `${least} to ${most}`} × ${label}`];
}
