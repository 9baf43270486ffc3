import type { FiniteAnalysis } from "../packages/core/src/policy/automaton/analyse.ts";
import type { Automaton } from "../packages/core/src/policy/automaton/automaton.ts";
import type { Anchor, Condition, RuleEvent } from "../packages/core/src/policy/rule.ts";

const COMPARATORS = { "<": "Below", "<=": "AtMost", ">": "Above", ">=": "AtLeast" };

/** A Coq term that is `true` if the checker accepts the table: its verdicts, and when its timers restart. */
export function claimOf({ rule, windows, automaton, columnOf }: FiniteAnalysis): string {
  function event(written: RuleEvent): string {
    if (written.kind === "any") return "Any";
    return `(On ${constructorOf(written.kind === "emitted" ? "emitted" : written.phase)} ${columnOf(written)})`;
  }

  function anchor(written: Anchor | undefined): string {
    return written ? `(And (Now ${event(written.event)}) ${condition(written.condition)})` : "Never";
  }

  function condition(written: Condition | undefined): string {
    if (!written) return "Always";
    if (written.kind === "now") return `(Now ${event(written.event)})`;
    if (written.kind === "not") return `(Not ${condition(written.operand)})`;
    if ("operands" in written) {
      return written.operands.map(condition).reduce((a, b) => `(${constructorOf(written.kind)} ${a} ${b})`);
    }
    const { anchor: main, since } = written.past;
    if (written.kind === "seen") return `(Seen ${anchor(main)} ${anchor(since)})`;
    const counted = `${event(main.event)} ${condition(main.condition)} ${anchor(since)}`;
    return `(Count ${counted} ${COMPARATORS[written.compare]} ${written.bound})`;
  }

  const body = condition(rule.condition);
  const verdicts = `(Rule ${constructorOf(rule.effect)} ${event(rule.event)} ${body})`;
  // The checker pairs each memory with one state, so the rule's own memory is carried along, to no other effect.
  const restarts = windows.map((window, at) => {
    const alert = `(Rule Alert Any (And (Or Always ${body}) ${anchor(window.anchor)}))`;
    return `check ${alert} ${tableOf(automaton, automaton.deadlines[at]?.restarts ?? [])}`;
  });
  return [`check ${verdicts} ${tableOf(automaton, automaton.fires)}`, ...restarts].join(" && ");
}

function tableOf({ letters, next }: Automaton, outputs: Automaton["fires"]): string {
  const alphabet = letters.map(({ phase, matches }) => `letter ${constructorOf(phase)} ${list(matches)}`);
  const rows = next.map((row, state) =>
    list(row.map((to, letter) => `(${to}, ${outputs[state]?.[letter]})`)),
  );
  return `(Table ${list(alphabet)} ${list(rows)})`;
}

function list(items: readonly (string | number)[]): string {
  return `[${items.join("; ")}]`;
}

function constructorOf(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
