import { compilePolicy } from "../../language/compile.ts";
import type { Rule } from "../../rule.ts";
import { vocabulary } from "../../test/vocabulary.ts";
import { type AnalysisOptions, analyseRule, type FiniteAnalysis } from "../analyse.ts";

export function ruleOf(body: string): Rule {
  const text = `event paused\nevent reviewed(branch: text)\nrule r per thread: ${body}`;
  return compilePolicy(text, vocabulary).rules[0] as Rule;
}

export function analysed(body: string, options?: AnalysisOptions): FiniteAnalysis {
  const analysis = analyseRule(ruleOf(body), options);
  if (analysis.obstacle) throw new Error(`${body}: ${analysis.obstacle.message}`);
  return analysis;
}

const NEEDS = [
  "read Vault:Item(?)",
  "read Vault:Item(a)",
  "read Vault:Item(a|b)",
  "read Vault:Item(a)::Pin(?)",
  "read Vault:Item(?) except Vault:Item(b)",
  "write Site:Host(?)",
  "write Site:Host(?) except Site:Host(a)",
];
const CALLS = ["call ?", "call push", "call pay", 'call pay(to: "a")', 'call pay(to: "a", amount: 1)'];
const CONTROLLABLE = [...NEEDS, ...CALLS];
const OBSERVABLE = [
  ...["done call push", "failed call push", "done call ?", "denied call pay", "denied write Site:Host(?)"],
  ...["paused", 'reviewed(branch: "a")', "any"],
];

/** The text of a finite rule after its colon. `below(n)` is a random whole number under n. */
export function randomRule(below: (bound: number) => number, { windows = false } = {}): string {
  const pick = <T>(from: readonly T[]) => from[below(from.length)] as T;
  const observable = OBSERVABLE.filter((event) => !windows || event !== "any");
  // A few events used again and again interact more than many used once.
  const events = [pick(CONTROLLABLE), pick(CONTROLLABLE), pick(CONTROLLABLE), pick(observable)];
  let pasts = 4;

  function guarded(event: string, depth: number): string {
    return `${event} ${pick(["when", "unless"])} ${condition(event, depth)}`;
  }

  function anchor(depth: number): string {
    return depth > 0 && !below(3) ? `(${guarded(pick(events), depth - 1)})` : pick(events);
  }

  function condition(host: string, depth: number): string {
    const choice = below(depth > 0 ? 10 : 6);
    if (choice >= 7)
      return `(${condition(host, depth - 1)} ${pick(["and", "or"])} ${condition(host, depth - 1)})`;
    if (choice === 6) return `not ${condition(host, depth - 1)}`;
    if (choice === 5 || pasts-- <= 0) return CONTROLLABLE.includes(host) ? pick(CONTROLLABLE) : host;
    const past = anchor(depth) + (below(2) ? "" : ` since ${anchor(depth)}`);
    if (choice >= 3) return `count ${past} ${pick(["<", "<=", ">", ">="])} ${below(4)}`;
    return `seen ${past}${windows && below(3) ? ` within ${1 + below(3)}s` : ""}`;
  }

  const effect = pick(["forbid", "forbid", "ask", "alert"]);
  return `${effect} ${guarded(effect === "alert" ? pick(events) : (events[0] as string), 1 + below(3))}`;
}
