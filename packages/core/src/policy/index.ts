export * from "./automaton/index.ts";
export {
  checkPolicy,
  compilePolicy,
  type Diagnostic,
  PolicyError,
  printDiagnostic,
  type Vocabulary,
} from "./language/compile.ts";
export { describePermission } from "./language/describe-permission.ts";
export { describeEvent, describeRule } from "./language/describe-rule.ts";
export { formatPolicy } from "./language/format.ts";
export { POLICY_LIMITS } from "./language/limits.ts";
export { printCondition, printEvent, printRule } from "./language/print-rule.ts";
export type * from "./rule.ts";
