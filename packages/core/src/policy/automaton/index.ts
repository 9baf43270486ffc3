export { type AnalysisOptions, analyseRule, type FiniteAnalysis, type RuleAnalysis } from "./analyse.ts";
export type { Automaton, AutomatonColumn, Deadline, Letter, RuleWarning, Transition } from "./automaton.ts";
export { AUTOMATON_LIMITS, type Obstacle } from "./obstacle.ts";
export type { TraceStep } from "./shortest-trace.ts";
export { arrowsOf, transitionsOf } from "./transitions.ts";
