import { quote } from "../../errors.ts";
import type { Pattern } from "../../resources/parse.ts";
import { holesOf, widest } from "../../resources/template.ts";
import type { Vocabulary } from "../language/compile.ts";
import { overlap } from "../monitor/overlap.ts";
import type { ResourceEvent, Rule } from "../rule.ts";
import type { Alphabet, Column } from "./alphabet.ts";
import type { Automaton, RuleWarning } from "./automaton.ts";
import { contains, leavesNoDoubt } from "./implication.ts";

/** A guard's vocabulary, whose tools also have the templates of their needs unless a function computes them. */
export interface Toolbox extends Vocabulary {
  tool(name: string): (ReturnType<Vocabulary["tool"]> & { readonly needs?: Templates }) | undefined;
}

interface Templates {
  readonly templates: readonly Pattern[] | undefined;
}

export function warningsOf(
  rule: Rule,
  automaton: Automaton,
  alphabet: Alphabet,
  tools: Toolbox | undefined,
): RuleWarning[] {
  const { fires, letters } = automaton;
  const name = quote(rule.name);
  if (!fires.some((row) => row.includes(true))) {
    return [
      { code: "never-fires", message: `Rule ${name} can never fire: no history makes its condition true.` },
    ];
  }
  if (!rule.condition) return [];
  if (fires.every((row) => letters.every(({ matches }, letter) => row[letter] || !matches[0]))) {
    return [
      { code: "always-true", message: `The condition of rule ${name} is true whenever its event matches.` },
    ];
  }
  return (tools?.toolNames ?? [])
    .filter((tool) => tripsItself(automaton, alphabet, tool, tools?.tool(tool)?.needs?.templates))
    .map((tool) => ({
      code: "trips-itself",
      message: `Tool ${quote(tool)} trips rule ${name} with its own needs, even as the first call.`,
      tool,
    }));
}

/** Whether only the second test fires on a first call that matches the rule's event, whatever its arguments. */
function tripsItself(
  { next, fires }: Automaton,
  alphabet: Alphabet,
  tool: string,
  templates: readonly Pattern[] = [],
): boolean {
  const trigger = alphabet.columns[0] as Column;
  const { event } = trigger;
  if (!("phase" in event) || event.phase !== "admitted") return false;
  const late = event.kind === "resource" ? templates.filter((each) => mayMatch(event, each)) : [];
  const early = templates.filter((each) => !late.includes(each));

  function letterOf(needs: readonly Pattern[], isCall: boolean): number | undefined {
    return alphabet.find((column) => {
      const { event } = column;
      if (event.kind === "any") return 1;
      if (event.kind === "emitted" || event.phase !== "admitted") return 0;
      // Where the arguments decide, they are taken to match the rule's event and otherwise to spare the call.
      const hopeful = column === trigger || (!column.restricts && !leavesNoDoubt(event));
      if (event.kind === "resource") {
        return needs.filter((need) => (hopeful ? mayMatch : mustMatch)(event, need)).length;
      }
      return Number(isCall && (event.tool ?? tool) === tool && (hopeful || leavesNoDoubt(event)));
    });
  }

  const [whole, first, second] = [letterOf(templates, true), letterOf(early, false), letterOf(late, true)];
  if (!early.length || whole === undefined || first === undefined || second === undefined) return false;
  return !fires[0]?.[whole] && !!fires[next[0]?.[first] as number]?.[second];
}

function mayMatch({ spec, except }: ResourceEvent, template: Pattern): boolean {
  return meet(spec, template) && !except.some((out) => contains(out, template));
}

function mustMatch({ spec, except, where }: ResourceEvent, template: Pattern): boolean {
  if (where.length || holesOf(template).some(({ optional }) => optional)) return false;
  return contains(widest(spec), template) && !except.some((out) => meet(out, template));
}

function meet(a: Pattern, b: Pattern): boolean {
  return overlap(widest(a), widest(b)) !== undefined;
}
