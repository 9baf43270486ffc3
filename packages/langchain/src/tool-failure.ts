import type { ToolCall } from "@langchain/core/messages";
import { ToolInputParsingException } from "@langchain/core/tools";
import { isGraphBubbleUp } from "@langchain/langgraph";
import { ToolInvocationError } from "langchain";

/**
 * An agent tells the model when a tool throws, but fails the run if any middleware wraps tool calls. Catching the
 * error here would hide it from retry middleware. So it goes on as itself, marked as the one kind that the agent
 * still reports: a middleware's error that a `ToolInvocationError` caused.
 */
export function reportable(thrown: unknown, call: ToolCall): unknown {
  if (isGraphBubbleUp(thrown) || thrown instanceof ToolInputParsingException) return thrown;
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const cause = new ToolInvocationError(error, call);
  cause.message = `${thrown}\n Please fix your mistakes.`;
  cause.cause = error.cause;
  return new Proxy(error, {
    has: (_, key) => key === "~brand" || key in error,
    get: (_, key) =>
      key === "~brand" ? "MiddlewareError" : key === "cause" ? cause : error[key as keyof Error],
  });
}
