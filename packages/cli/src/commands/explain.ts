import { type Automaton, analyseRule, describeRule, printRule, transitionsOf } from "@ac4a/core/policy";
import { readPolicy } from "../policy-source.ts";
import type { Session } from "../session.ts";
import { UsageError } from "../usage-error.ts";

interface ExplainFlags {
  readonly policy?: string;
  readonly mermaid?: boolean;
}

export async function explain(session: Session, names: string[], flags: ExplainFlags) {
  const { model, policy } = await readPolicy(session, flags.policy);
  const chosen = names.map((name) => {
    const rule = policy.rules.find((each) => each.name === name);
    if (rule) return rule;
    const known = policy.rules.map((each) => each.name).join(", ");
    throw new UsageError(
      `There is no rule ${name}. ${known ? `Choose from: ${known}.` : "The policy has none."}`,
    );
  });
  const explained = (names.length ? chosen : policy.rules).map((rule) => {
    const analysis = analyseRule(rule, { vocabulary: model.vocabulary, deadlines: true });
    const finite = analysis.automaton && analysis;
    return {
      name: rule.name,
      description: rule.description,
      text: printRule(rule),
      english: describeRule(rule),
      shortestTrace: finite?.shortestTrace?.map(({ words }) => words),
      warnings: finite?.warnings ?? [],
      mermaid: finite && mermaidOf(rule.effect, finite.automaton).join("\n"),
      noAutomaton: analysis.obstacle?.message,
    };
  });
  const sections = explained.map(
    ({ name, description, english, shortestTrace, warnings, mermaid, noAutomaton }) =>
      flags.mermaid
        ? [
            `%% ${name}${noAutomaton ? ` has no automaton. ${noAutomaton}` : ""}`,
            ...(mermaid?.split("\n") ?? []),
          ]
        : [
            description ? `${name}: ${description}` : name,
            `  ${english}`,
            ...(shortestTrace
              ? ["  It fires soonest on:", ...shortestTrace.map((step, at) => `    ${at + 1}. ${step}`)]
              : []),
            ...(noAutomaton ? [`  It has no automaton, and so no shortest trace. ${noAutomaton}`] : []),
            ...warnings.map(({ message }) => `  warning: ${message}`),
          ],
  );
  session.terminal.result(explained, () =>
    sections.length ? sections.flatMap((lines) => ["", ...lines]).slice(1) : ["The policy has no rules."],
  );
}

function mermaidOf(effect: string, automaton: Automaton): string[] {
  const escaped = (label: string) =>
    label.replace(/[^\p{L}\p{N} ,.()?/_-]/gu, (character) => `#${character.codePointAt(0)};`);
  const arrows = transitionsOf(automaton)
    .filter(({ from, to, fires }) => fires || from !== to)
    // A forbidden call is not recorded, so it leads nowhere.
    .map(({ from, to, fires, label }) =>
      fires
        ? `  s${from} --> s${effect === "forbid" ? from : to}: ${effect.toUpperCase()} ${escaped(label)}`
        : `  s${from} --> s${to}: ${escaped(label)}`,
    );
  return ["stateDiagram-v2", "  [*] --> s0", ...arrows];
}
