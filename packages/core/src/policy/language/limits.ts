/** A policy past one of these is refused at once. Each is set well above real use. */
export const POLICY_LIMITS = {
  /** Characters in a policy. */
  length: 2_000_000,
  /** Rules and event declarations in a policy. */
  declarations: 10_000,
  /** Levels of `not` and of parentheses. */
  nesting: 32,
  /** Events in one rule, and fields, tests or exceptions in one event. */
  parts: 256,
  /** Errors of one run, and warnings. */
  diagnostics: 200,
} as const;
