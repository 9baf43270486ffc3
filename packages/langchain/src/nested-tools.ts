// A nested agent inherits no middleware, and a callback can neither see parsed arguments nor filter a result. So the two
// public methods that start LangChain's tools are wrapped. Outside a guarded call they do exactly what they did.

import { parseCallbackConfigArg } from "@langchain/core/callbacks/manager";
import type { ToolCall } from "@langchain/core/messages";
import { type RunnableConfig, RunnableToolLike } from "@langchain/core/runnables";
import { type ClientTool, StructuredTool, type ToolRunnableConfig } from "@langchain/core/tools";
import { around, type Binding, type Settings, within } from "./binding.ts";
import { callChecked, guardsOf, invoker, shellOf } from "./checked-call.ts";

let isWrapped = false;

/** From now on, a tool that starts inside a guarded call is put to that call's guard. */
export function guardNestedTools(): void {
  if (isWrapped) return;
  isWrapped = true;

  const { call } = StructuredTool.prototype;
  StructuredTool.prototype.call = function (this: StructuredTool, input, given, tags) {
    const config: ToolRunnableConfig = parseCallbackConfigArg(given);
    const guards = guardsOf(this);
    const owner = ownersOf(this.name, config).find(({ guard }) => !guards.includes(guard));
    if (owner) return callChecked(this, owner, input, config, tags);
    const start = () => call.call(this, input, given, tags);
    return around().parents.length || around().handover ? within({ isCleared: true }, start) : start();
  } as typeof call;

  const { invoke } = RunnableToolLike.prototype;
  RunnableToolLike.prototype.invoke = function (this: RunnableToolLike, input, config?: RunnableConfig) {
    const toolCall = (input as ToolCall | undefined)?.type === "tool_call" ? (input as ToolCall) : undefined;
    const isRunning = around().parents.at(-1)?.tool === this;
    if (isRunning || !ownersOf(this.name, { toolCall }).length) return invoke.call(this, input, config);
    return shellOf(this as ClientTool, invoker(this as ClientTool, input)).invoke(input, config);
  };
}

/** Who must decide on a tool that starts here. What a later middleware runs for itself is not the call. */
function ownersOf(name: string, { toolCall }: ToolRunnableConfig): readonly (Settings | Binding)[] {
  const { parents, handover } = around();
  const isTheCall = handover && (toolCall || name === handover.call.name);
  return [...(isTheCall ? [handover.settings] : []), ...parents.toReversed()];
}
