import { printPath } from "../policy/language/print-rule.ts";
import { matchFields } from "../policy/monitor/match-fields.ts";
import { NeedMatcher } from "../policy/monitor/match-needs.ts";
import { phasesOf } from "../policy/monitor/observation.ts";
import type { HistoryStep, Leaf } from "../policy/monitor/step.ts";
import type { FieldMatch } from "../policy/rule.ts";
import { isCut } from "./cut-need.ts";

/** Something that a rule reads, and that was not recorded. */
export interface Gap {
  /** Empty where it could be any rule. */
  readonly rule: string;
  /** The tool or the event. */
  readonly name: string;
  /** In English: "the field amount". */
  readonly lacks: string;
  readonly steps: number;
  /** Where the first of them is. */
  readonly principal: string;
  readonly at: number;
}

/** What one event of a rule would have to know of a step, and cannot. */
export function lacking({ event }: Leaf, step: HistoryStep): string[] {
  if (event.kind === "any") return [];
  if (event.kind === "emitted" ? step.kind !== "event" : !phasesOf(step.kind).includes(event.phase))
    return [];

  if (event.kind === "resource") {
    const matcher = NeedMatcher.of(event);
    const binds = event.spec.steps.some((each) => "path" in each && each.node.domain.disclose);
    return step.needs.flatMap((need) => {
      const cut = need.steps.find(isCut);
      const matters = cut && matcher.overlapping([need]).length && (binds || !matcher.inside([need]).length);
      return matters ? `the whole ${cut.node.name}` : [];
    });
  }

  const name = event.kind === "call" ? (event.tool ?? step.name) : event.name;
  if (name !== step.name || step.kind === "items") return [];
  function absent(matches: readonly FieldMatch[], data: HistoryStep["fields"], what: string): string[] {
    return matches.flatMap((match) => {
      let lacks = false;
      matchFields({ kind: "emitted", name, fields: [match], where: [] }, data, undefined, true, () => {
        lacks = true;
      });
      return lacks ? `the ${what} ${printPath(match.path)}` : [];
    });
  }
  const result = event.kind === "call" ? event.result : [];
  return [...absent(event.fields, step.fields, "field"), ...absent(result, step.result, "result's field")];
}
