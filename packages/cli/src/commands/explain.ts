import { printRule } from "@ac4a/core/internal";
import { analyseRule, describeRule } from "@ac4a/core/policy";
import { mermaidOf } from "../mermaid.ts";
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
  const analysed = (names.length ? chosen : policy.rules).map((rule) => ({
    rule,
    analysis: analyseRule(rule, { vocabulary: model.vocabulary, deadlines: true }),
  }));
  const explained = analysed.map(({ rule, analysis }) => {
    const finite = analysis.automaton && analysis;
    return {
      name: rule.name,
      description: rule.description,
      text: printRule(rule),
      english: describeRule(rule),
      shortestTrace: finite?.shortestTrace?.map(({ words }) => words),
      warnings: finite?.warnings ?? [],
      mermaid: finite && mermaidOf([{ rule, analysis }]).join("\n"),
      noAutomaton: analysis.obstacle?.message,
    };
  });
  const sections = explained.map(({ name, description, english, shortestTrace, warnings, noAutomaton }) => [
    description ? `${name}: ${description}` : name,
    `  ${english}`,
    ...(shortestTrace
      ? ["  It fires soonest on:", ...shortestTrace.map((step, at) => `    ${at + 1}. ${step}`)]
      : []),
    ...(noAutomaton ? [`  It has no automaton, and so no shortest trace. ${noAutomaton}`] : []),
    ...warnings.map(({ message }) => `  warning: ${message}`),
  ]);
  session.terminal.result(explained, () => {
    if (flags.mermaid) return mermaidOf(analysed);
    return sections.length
      ? sections.flatMap((lines) => ["", ...lines]).slice(1)
      : ["The policy has no rules."];
  });
}
