import { type Rule, type RuleAnalysis, transitionsOf } from "@ac4a/core/policy";

/** One diagram, since Mermaid reads no more from a file, with a box for each rule. */
export function mermaidOf(rules: readonly { rule: Rule; analysis: RuleAnalysis }[]): string[] {
  const boxes = rules.flatMap(({ rule: { name, effect }, analysis }, at) => {
    const id = `r${at}`;
    if (!analysis.automaton) {
      return `${id}: ${escaped(`${name} has no automaton. ${analysis.obstacle.message}`)}`;
    }
    const arrows = transitionsOf(analysis.automaton)
      .filter(({ from, to, fires }) => fires || from !== to)
      .map(({ from, to, fires, label }) => {
        // A forbidden call is not recorded, so it leads nowhere.
        const ends = `${id}s${from} --> ${id}s${fires && effect === "forbid" ? from : to}`;
        return { start: `${ends}: ${fires ? `${effect.toUpperCase()} ` : ""}`, label };
      });
    const inside = [
      ...analysis.automaton.next.map((_, state) => `${id}s${state}: ${state}`),
      `[*] --> ${id}s0`,
      ...[...Map.groupBy(arrows, ({ start }) => start)].map(
        ([start, alike]) => start + escaped(alike.map(({ label }) => label).join(", or ")),
      ),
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
