export * from "./automaton/index.ts";
export {
  checkPolicy,
  type Diagnostic,
  PolicyError,
  printDiagnostic,
  type Vocabulary,
} from "./language/compile.ts";
export { describePermission } from "./language/describe-permission.ts";
export { describeRule } from "./language/describe-rule.ts";
export { formatPolicy } from "./language/format.ts";
export { POLICY_LIMITS } from "./language/limits.ts";
export type { Policy, Rule } from "./rule.ts";
