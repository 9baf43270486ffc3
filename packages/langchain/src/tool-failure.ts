import type { ToolCall } from "@langchain/core/messages";
import { ToolInputParsingException } from "@langchain/core/tools";
import { isGraphBubbleUp } from "@langchain/langgraph";
import { ToolInvocationError } from "langchain";

const BRAND = "~brand";

/**
 * An agent tells the model when a tool throws, but fails the run if any middleware wraps tool calls. Catching the
 * error here would hide it from retry middleware. So it goes on as itself, marked as the one kind that the agent
 * still reports: a middleware's error that a `ToolInvocationError` caused.
 */
export function reportable(thrown: unknown, call: ToolCall): unknown {
  if (isGraphBubbleUp(thrown) || thrown instanceof ToolInputParsingException) return thrown;
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const report = new ToolInvocationError(error, call);
  report.message = `${thrown}\n Please fix your mistakes.`;
  // The agent reads the brand and then the cause. Anyone else gets the error's own cause.
  let lastRead: PropertyKey | undefined;
  // A proxy may not differ from a target that is frozen.
  return new Proxy(Object.isFrozen(error) ? Object.create(error) : error, {
    has: (_, key) => key === BRAND || key in error,
    get(_, key) {
      const unwrapping = lastRead === BRAND && key === "cause";
      lastRead = key;
      return unwrapping ? report : key === BRAND ? "MiddlewareError" : error[key as keyof Error];
    },
  });
}
