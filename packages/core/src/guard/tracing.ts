import type { Call } from "./call.ts";
import type { Intent, Outcome } from "./decide.ts";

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

/** Wraps a decision in a span, if the application has set up OpenTelemetry. Needs may hold secrets, so it has none. */
export function traced(
  call: Call,
  intent: Intent,
  decide: (call: Call, intent: Intent) => Promise<Outcome>,
): Promise<Outcome> {
  const provider = (globalThis as { [API]?: OpenTelemetry })[API]?.trace;
  if (!provider) return decide(call, intent);
  const span = provider.getTracer("ac4a").startSpan(`ac4a.${intent}`);
  const { principal, thread } = call.actor.caller;
  span.setAttributes({ "gen_ai.tool.name": call.tool, "ac4a.principal": principal, "ac4a.thread": thread });
  const outcome = decide(call, intent);
  outcome
    .then(
      ({ decision: { allowed, code, rules } }) =>
        span.setAttributes({ "ac4a.allowed": allowed, "ac4a.code": code, "ac4a.rules": [...rules] }),
      (error) => span.setStatus({ code: ERROR, message: String(error) }),
    )
    .then(() => span.end())
    .catch(() => {});
  return outcome;
}
