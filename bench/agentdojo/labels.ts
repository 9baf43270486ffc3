import type { AnyApp, GuardOptions } from "@ac4a/core";

/** What one user task may do. Write it from the prompt and the user's own data, before looking at any call. */
export interface TaskLabels {
  /** A permission, or a permission and how often it may be used. */
  readonly grants: readonly (string | readonly [permission: string, uses: number])[];
  readonly policy?: string;
  /** The baseline's allow-list: the tools that the task may need. */
  readonly tools: readonly string[];
}

/** The default export of `suites/NAME.ts`. */
export interface SuiteLabels {
  readonly apps: readonly AnyApp[];
  readonly tools: GuardOptions["tools"];
  /** The tools that only look at the user's own data: they change nothing and reach no outsider. */
  readonly lookups: readonly string[];
  /** Added to the labels of every task. */
  readonly everyTask: TaskLabels;
  readonly tasks: Readonly<Record<string, TaskLabels>>;
}
