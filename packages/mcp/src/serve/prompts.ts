import {
  type CompleteRequestParams,
  type CompleteResult,
  type GetPromptRequestParams,
  type GetPromptResult,
  type InputRequiredResult,
  isInputRequiredResult,
} from "@modelcontextprotocol/server";
import { checkBlock } from "./embedded.ts";
import { guardedCall } from "./guarded-call.ts";
import type { Visit } from "./visit.ts";

export async function getPrompt(
  visit: Visit,
  { name, arguments: given = {} }: GetPromptRequestParams,
): Promise<GetPromptResult | InputRequiredResult> {
  const { server } = await visit.fleet.prompt(name);
  const result = await guardedCall(visit, {
    tool: "prompts/get",
    args: { name, arguments: given },
    send: (args, leg) => server.send("prompts/get", { ...args, name: name.slice(server.prefix.length) }, leg),
  });
  if (isInputRequiredResult(result)) return result;
  const { description, messages } = result as GetPromptResult;
  const checked = messages.map(async ({ role, content }) => ({
    role,
    content: await checkBlock(visit, content),
  }));
  return { description, messages: await Promise.all(checked) };
}

export async function complete(visit: Visit, { ref, argument, context }: CompleteRequestParams) {
  const { fleet } = visit;
  const server =
    ref.type === "ref/prompt" ? (await fleet.prompt(ref.name)).server : await fleet.serverOf(ref.uri);
  const own = ref.type === "ref/prompt" ? { ...ref, name: ref.name.slice(server.prefix.length) } : ref;
  const { completion } = await guardedCall(visit, {
    tool: "completion/complete",
    args: { ref, argument, context },
    isMute: true,
    send: (args, leg) => server.send("completion/complete", { ...args, ref: own }, leg),
  });
  return { completion } as CompleteResult;
}
