import type { Guard } from "@ac4a/core";
import { checkPolicy, type Diagnostic, type Policy, printDiagnostic } from "@ac4a/core/policy";
import { nameOf, readText } from "./input.ts";
import type { Session } from "./session.ts";
import { UsageError } from "./usage-error.ts";

export interface CheckedPolicy {
  readonly model: Guard;
  /** What to call it in a message. */
  readonly source: string;
  readonly policy?: Policy;
  readonly diagnostics: readonly Diagnostic[];
}

/** The policy in a file, or else the configured one, checked against the configured apps and tools. */
export async function checkSource(session: Session, file: string | undefined): Promise<CheckedPolicy> {
  const model = await session.model();
  const text =
    file === undefined ? ((await session.options()).policy ?? "") : await readText(session.host, file);
  return {
    model,
    source: file === undefined ? "policy" : nameOf(file),
    ...checkPolicy(text, model.vocabulary),
  };
}

export async function readPolicy(session: Session, file: string | undefined) {
  const { model, source, policy, diagnostics } = await checkSource(session, file);
  if (policy) return { model, policy };
  throw new UsageError("The policy is not valid.", ...diagnosticLines(source, diagnostics));
}

export function diagnosticLines(source: string, diagnostics: readonly Diagnostic[]): string[] {
  return diagnostics.flatMap((diagnostic) => `${source}:${printDiagnostic(diagnostic)}`.split("\n"));
}
