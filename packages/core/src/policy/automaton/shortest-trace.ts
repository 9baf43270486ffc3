import { describeEvent } from "../language/describe-rule.ts";
import type { Alphabet } from "./alphabet.ts";
import type { Automaton } from "./automaton.ts";
import { implies } from "./implication.ts";

export interface TraceStep {
  readonly letter: number;
  /** In English: "a successful call of read_doc". */
  readonly words: string;
}

/** The fewest steps after which the rule fires, and of those traces the one whose steps do least. */
export function shortestTrace({ next, fires }: Automaton, alphabet: Alphabet): TraceStep[] | undefined {
  const reachedBy = new Map<number, { from: number; letter: number } | undefined>([[0, undefined]]);
  for (const state of reachedBy.keys()) {
    const last = fires[state]?.indexOf(true) ?? -1;
    if (last >= 0) {
      const letters = [last];
      for (let way = reachedBy.get(state); way; way = reachedBy.get(way.from)) letters.push(way.letter);
      return letters.reverse().map((letter) => ({ letter, words: inWords(alphabet, letter) }));
    }
    for (const [letter, to] of next[state]?.entries() ?? []) {
      if (!reachedBy.has(to)) reachedBy.set(to, { from: state, letter });
    }
  }
  return undefined;
}

/** Leaves out what goes without saying: a call of `pay` is also a call of any tool. */
function inWords({ columns, letters }: Alphabet, letter: number): string {
  const matched = columns
    .map((column, at) => ({ ...column, count: letters[letter]?.matches[at] ?? 0 }))
    .filter(({ event, count }) => count && event.kind !== "any");
  const telling = matched.filter(
    (wide, at) =>
      !matched.some(
        (narrow, other) =>
          narrow.count >= wide.count &&
          implies(narrow, wide) &&
          (other < at || !implies(wide, narrow) || narrow.count > wide.count),
      ),
  );
  const phrases = telling.map(({ event, count }) => {
    if (event.kind === "emitted" && event.name.includes(" ")) return event.name;
    return describeEvent(event) + (count > 1 ? ` (${count} such needs)` : "");
  });
  return phrases.join(" that is also ") || "any other step";
}
