import { type Decision, DeniedError, PermissionSet, type Permissions, type RefusalCode } from "@ac4a/core";

/** What a refusal must say. A field that is left out may be anything. */
export interface ExpectedRefusal {
  /** The whole remainder, in any order and any spelling that means the same resources. */
  readonly missing?: Permissions;
  /** All the rules that fired, in any order. */
  readonly rules?: string | readonly string[];
  readonly code?: RefusalCode;
}

export interface MatcherResult {
  readonly pass: boolean;
  message(): string;
}

const FIELDS = ["missing", "rules", "code"];

export function toBeAllowed(received: unknown): MatcherResult {
  const decision = decisionOf(received);
  const { allowed, tool } = decision;
  return {
    pass: allowed,
    message: () => `Expected ${tool} ${allowed ? "not " : ""}to be allowed.\n${account(decision)}`,
  };
}

export function toBeRefused(received: unknown, expected: ExpectedRefusal = {}): MatcherResult {
  const decision = decisionOf(received);
  // A misspelt field would otherwise assert nothing.
  if (typeof expected !== "object" || Object.keys(expected).some((field) => !FIELDS.includes(field))) {
    throw new TypeError(`toBeRefused takes an object with any of: ${FIELDS.join(", ")}.`);
  }
  const { missing, rules, code } = expected;
  const pass =
    !decision.allowed &&
    (code === undefined || code === decision.code) &&
    (rules === undefined || String([rules].flat().sort()) === String(decision.rules.toSorted())) &&
    (missing === undefined || isRemainder(missing, decision));
  const wanted = `${decision.tool} ${pass ? "not " : ""}to be refused`;
  return { pass, message: () => `Expected ${wanted}.${details(expected)}\n${account(decision)}` };
}

/** Throws, so that a forgotten `await` fails under `.not` too. */
function decisionOf(received: unknown): Decision {
  if (received instanceof DeniedError) return received.decision;
  if (received instanceof Promise) throw new TypeError("Expected a decision, but got a promise. Await it.");
  if (received instanceof Error) throw received;
  const decision = received as Decision | undefined;
  if (typeof decision?.allowed === "boolean" && Array.isArray(decision.missing)) return decision;
  throw new TypeError("Expected what thread.check() gives, or the DeniedError that thread.run() throws.");
}

function isRemainder(expected: Permissions, { needs, missing }: Decision): boolean {
  const wanted = listOf(expected);
  if (!wanted.length || !missing.length) return wanted.length === missing.length;
  const apps = needs.map(({ access }) => ({ name: access.app.name, definition: access.app }));
  return new PermissionSet(apps, wanted).covers(missing) && new PermissionSet(apps, missing).covers(wanted);
}

function listOf(permissions: Permissions): string[] {
  return [permissions as unknown].flat(Infinity).map(String);
}

function account(decision: Decision): string {
  if (decision.allowed) return `It was allowed, and needs ${decision.needs.join(", ") || "nothing"}.`;
  return `It was refused.${details(decision)}\n  reason:  ${decision.reason}`;
}

function details({ code, missing = [], rules = [] }: ExpectedRefusal): string {
  return Object.entries({ code, missing: listOf(missing).join(", "), rules: [rules].flat().join(", ") })
    .map(([name, value]) => (value ? `\n  ${`${name}:`.padEnd(9)}${value}` : ""))
    .join("");
}
