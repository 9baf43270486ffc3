import { arrowsOf, type Rule, type RuleAnalysis } from "@ac4a/core/policy";

/** One diagram, since Mermaid reads no more from a file, with a box for each rule. */
export function mermaidOf(rules: readonly { rule: Rule; analysis: RuleAnalysis }[]): string[] {
  const boxes = rules.flatMap(({ rule: { name, effect }, analysis }, at) => {
    const id = `r${at}`;
    if (!analysis.automaton) {
      return `${id}: ${escaped(`${name} has no automaton. ${analysis.obstacle.message}`)}`;
    }
    const arrows = arrowsOf(analysis.automaton, effect).map(
      ({ from, to, fires, label }) =>
        `${id}s${from} --> ${id}s${to}: ${fires ? `${effect.toUpperCase()} ` : ""}${escaped(label)}`,
    );
    const inside = [
      ...analysis.automaton.next.map((_, state) => `${id}s${state}: ${state}`),
      `[*] --> ${id}s0`,
      ...arrows,
    ];
    return [`state "${escaped(name)}" as ${id} {`, ...inside.map((line) => `  ${line}`), "}"];
  });
  return ["stateDiagram-v2", ...boxes.map((line) => `  ${line}`)];
}

/** Mermaid takes any line that has "direction LR" in it for a setting, and `_a_` for emphasis. */
function escaped(text: string): string {
  return text.replace(
    /[^\p{L}\p{N} ,.()?/_-]|(?<=direction) |(?<![\p{L}\p{N}])_/giu,
    (character) => `#${character.codePointAt(0)};`,
  );
}
