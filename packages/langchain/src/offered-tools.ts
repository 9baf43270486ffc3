import type { Conversation } from "@ac4a/core/adapter";
import { Runnable } from "@langchain/core/runnables";
import type { ClientTool, ServerTool } from "@langchain/core/tools";

export type Offered = ClientTool | ServerTool;

/** The provider runs it, so no call of it ever reaches us. A bare function definition is still run by the agent. */
export function isProviderTool(tool: Offered): boolean {
  if (Runnable.isRunnable(tool)) return false;
  const { type, schema, input_schema } = tool as ServerTool;
  return type === undefined ? !schema && !input_schema : type !== "function" && type !== "custom";
}

/** The tools that the model is told of. One with several names stays only if each of them may. */
export async function offeredTools(conversation: Conversation, tools: Offered[]): Promise<Offered[]> {
  const named = tools.flatMap((tool) =>
    namesOf(tool).map((name) => ({ tool, name, runsElsewhere: isProviderTool(tool) })),
  );
  const offered = new Set(await conversation.offer(named));
  const hidden = new Set(named.filter((each) => !offered.has(each)).map(({ tool }) => tool));
  return tools.filter((tool) => !hidden.has(tool));
}

/** Anthropic's have a name, OpenAI's only a type, and Google's are keys such as `googleSearch`. */
export function namesOf(tool: Offered): string[] {
  const {
    name,
    type,
    function: definition,
  } = tool as { name?: string; type?: string; function?: { name?: string } };
  const named = name ?? definition?.name ?? type;
  return named === undefined ? Object.keys(tool) : [named];
}

/** The names under which a tool may be sent. One that runs here, such as Anthropic's bash, may go as the provider's. */
export function namesAsSent(tool: Offered): string[] {
  const definition = (tool as { extras?: { providerToolDefinition?: Offered } }).extras
    ?.providerToolDefinition;
  return [...namesOf(tool), ...(definition ? namesOf(definition) : [])];
}

/** Whether a tool, as it is sent, is the provider's. Google and Bedrock have forms of their own for a function. */
export function isBuiltIn(tool: Offered): boolean {
  return isProviderTool(tool) && !("functionDeclarations" in tool || "toolSpec" in tool);
}
