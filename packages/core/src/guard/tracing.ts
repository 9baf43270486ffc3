import type { Caller } from "../signatures/call.ts";
import type { Decided } from "./apply.ts";
import type { Intent } from "./attempt.ts";

interface Span {
  setAttributes(attributes: Record<string, unknown>): void;
  setStatus(status: { code: number; message: string }): void;
  end(): void;
}

interface OpenTelemetry {
  readonly trace?: { getTracer(name: string): { startSpan(name: string): Span } };
}

/** Where every copy of `@opentelemetry/api` 1 registers. Reading it needs no import, which a bundler would follow. */
const API = Symbol.for("opentelemetry.js.api.1");
const ERROR = 2;

/**
 * Starts a span if the application has set up OpenTelemetry, and gives the function that ends it with a decision.
 * Needs may hold secrets, so it has none.
 */
export function startSpan(intent: Intent, tool: string, { principal, thread }: Caller) {
  const span = (globalThis as { [API]?: OpenTelemetry })[API]?.trace
    ?.getTracer("ac4a")
    .startSpan(`ac4a.${intent}`);
  if (!span) return undefined;
  span.setAttributes({ "gen_ai.tool.name": tool, "ac4a.principal": principal, "ac4a.thread": thread });
  return (deciding: Promise<Decided>): void => {
    deciding
      .then(
        ({ decision: { allowed, code, rules } }) =>
          span.setAttributes({ "ac4a.allowed": allowed, "ac4a.code": code, "ac4a.rules": [...rules] }),
        (error) => span.setStatus({ code: ERROR, message: String(error) }),
      )
      .then(() => span.end())
      .catch(() => {});
  };
}
