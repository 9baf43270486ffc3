import {
  type Content,
  type Part,
  pieces,
  type Turn,
  textOf,
  textPart,
  typedEvent,
  type WireFormat,
} from "./wire.ts";

type Block =
  | { readonly type: "text"; readonly text: string }
  | { readonly type: "tool_use"; readonly id: string; readonly name: string; readonly input: unknown }
  | { readonly type: "tool_result"; readonly tool_use_id: string; readonly content: Content };

interface Message {
  readonly role: string;
  readonly content: string | readonly Block[];
}

interface Body {
  readonly system?: Content;
  readonly messages: readonly Message[];
  readonly tools?: readonly { readonly name: string }[];
  readonly tool_choice?: { readonly type: string; readonly name?: string };
}

function partsOf({ role, content }: Message): Part[] {
  if (typeof content === "string") return textPart(role, content);
  return content.flatMap((block): Part[] => {
    if (block.type === "tool_use") return [{ kind: "call", id: block.id, tool: block.name }];
    if (block.type === "tool_result")
      return [{ kind: "result", id: block.tool_use_id, text: textOf(block.content) }];
    return textPart(role, [block]);
  });
}

function messageOf({ id, model, text, calls }: Turn) {
  const uses = calls.map((call) => ({
    type: "tool_use" as const,
    id: call.id,
    name: call.tool,
    input: call.args,
  }));
  return {
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model,
    content: text ? [{ type: "text" as const, text }, ...uses] : uses,
    stop_reason: calls.length ? "tool_use" : "end_turn",
    stop_sequence: null,
    usage: { input_tokens: 1, output_tokens: 1 },
  };
}

export const anthropic: WireFormat<Body> = {
  name: "anthropic",
  path: "/messages",

  read({ system, messages, tools: offered = [], tool_choice: choice }) {
    const tools = offered.map((tool) => tool.name);
    const forcedTool = choice?.type === "any" ? tools.at(-1) : choice?.name;
    return { parts: [...textPart("system", system), ...messages.flatMap(partsOf)], tools, forcedTool };
  },

  reply: messageOf,

  *stream(turn) {
    const message = messageOf(turn);
    yield typedEvent("message_start", { message: { ...message, content: [], stop_reason: null } });
    for (const [index, block] of message.content.entries()) {
      const empty = block.type === "text" ? { text: "" } : { input: {} };
      const deltas =
        block.type === "text"
          ? pieces(block.text).map((text) => ({ type: "text_delta", text }))
          : pieces(JSON.stringify(block.input)).map((partial_json) => ({
              type: "input_json_delta",
              partial_json,
            }));
      yield typedEvent("content_block_start", { index, content_block: { ...block, ...empty } });
      for (const delta of deltas) yield typedEvent("content_block_delta", { index, delta });
      yield typedEvent("content_block_stop", { index });
    }
    const delta = { stop_reason: message.stop_reason, stop_sequence: null };
    yield typedEvent("message_delta", { delta, usage: message.usage });
    yield typedEvent("message_stop");
  },
};
