import { type Content, type Part, pieces, type Turn, textOf, textPart, type WireFormat } from "./wire.ts";

type Named = { readonly function: { readonly name: string } };

interface Message {
  readonly role: string;
  readonly content: Content;
  readonly tool_call_id?: string;
  readonly tool_calls?: readonly (Named & { readonly id: string })[];
}

interface Body {
  readonly messages: readonly Message[];
  readonly tools?: readonly (Partial<Named> & { readonly type: string })[];
  readonly tool_choice?: string | Named;
}

const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
const finishOf = (turn: Turn) => (turn.calls.length ? "tool_calls" : "stop");

function partsOf({ role, content, tool_call_id, tool_calls = [] }: Message): Part[] {
  if (tool_call_id !== undefined) return [{ kind: "result", id: tool_call_id, text: textOf(content) }];
  const calls = tool_calls.map((call): Part => ({ kind: "call", id: call.id, tool: call.function.name }));
  return [...textPart(role, content), ...calls];
}

export const openaiChat: WireFormat<Body> = {
  name: "openai-chat",
  path: "/chat/completions",

  read({ messages, tools: offered = [], tool_choice: choice }) {
    const tools = offered.map((tool) => tool.function?.name ?? tool.type);
    const named = typeof choice === "object" ? choice.function.name : undefined;
    const forcedTool = choice === "required" ? tools.at(-1) : named;
    return { parts: messages.flatMap(partsOf), tools, forcedTool };
  },

  reply(turn) {
    const calls = turn.calls.map(({ id, tool, args }) => ({
      id,
      type: "function",
      function: { name: tool, arguments: JSON.stringify(args) },
    }));
    const content = turn.text || (calls.length ? null : "");
    const message = { role: "assistant", content, tool_calls: calls.length ? calls : undefined };
    const choices = [{ index: 0, message, finish_reason: finishOf(turn) }];
    return {
      id: `chatcmpl-${turn.id}`,
      object: "chat.completion",
      created: 1,
      model: turn.model,
      choices,
      usage,
    };
  },

  *stream(turn) {
    const head = {
      id: `chatcmpl-${turn.id}`,
      object: "chat.completion.chunk",
      created: 1,
      model: turn.model,
    };
    const chunk = (delta: object, finish_reason: string | null = null) => ({
      data: { ...head, choices: [{ index: 0, delta, finish_reason }] },
    });
    yield chunk({ role: "assistant", content: "" });
    for (const content of pieces(turn.text)) yield chunk({ content });
    for (const [index, { id, tool, args }] of turn.calls.entries()) {
      yield chunk({ tool_calls: [{ index, id, type: "function", function: { name: tool, arguments: "" } }] });
      for (const piece of pieces(JSON.stringify(args)))
        yield chunk({ tool_calls: [{ index, function: { arguments: piece } }] });
    }
    yield chunk({}, finishOf(turn));
    yield { data: { ...head, choices: [], usage } };
    yield { data: "[DONE]" };
  },
};
