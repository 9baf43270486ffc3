import {
  type Content,
  type Part,
  pieces,
  type StreamEvent,
  type Turn,
  textOf,
  textPart,
  typedEvent,
  type WireFormat,
} from "./wire.ts";

type Item =
  | { readonly type?: "message"; readonly role: string; readonly content: Content }
  | { readonly type: "function_call"; readonly call_id: string; readonly name: string }
  | { readonly type: "function_call_output"; readonly call_id: string; readonly output: Content }
  | { readonly type: "item_reference" };

interface Body {
  readonly instructions?: string;
  readonly input: string | readonly Item[];
  readonly tools?: readonly { readonly type: string; readonly name?: string }[];
  readonly tool_choice?: string | { readonly name?: string };
}

const usage = {
  input_tokens: 1,
  input_tokens_details: { cached_tokens: 0 },
  output_tokens: 1,
  output_tokens_details: { reasoning_tokens: 0 },
  total_tokens: 2,
};

function partsOf(item: Item): Part[] {
  if (item.type === "function_call") return [{ kind: "call", id: item.call_id, tool: item.name }];
  if (item.type === "function_call_output")
    return [{ kind: "result", id: item.call_id, text: textOf(item.output) }];
  return "role" in item ? textPart(item.role, item.content) : [];
}

const outputText = (text: string) => ({ type: "output_text", text, annotations: [] });

function responseOf({ id, model, text, calls }: Turn) {
  const status = "completed";
  const message = {
    type: "message" as const,
    id: `msg_${id}`,
    status,
    role: "assistant",
    content: [outputText(text)],
  };
  const functionCalls = calls.map((call, index) => ({
    type: "function_call" as const,
    id: `fc_${id}_${index}`,
    status,
    call_id: call.id,
    name: call.tool,
    arguments: JSON.stringify(call.args),
  }));
  const output = text || !calls.length ? [message, ...functionCalls] : functionCalls;
  return { id: `resp_${id}`, object: "response", created_at: 1, status, model, output, usage };
}

function* itemEvents(
  item: ReturnType<typeof responseOf>["output"][number],
  output_index: number,
  text: string,
): Iterable<StreamEvent> {
  const at = { item_id: item.id, output_index };
  const empty = item.type === "message" ? { content: [] } : { arguments: "" };
  yield typedEvent("response.output_item.added", {
    output_index,
    item: { ...item, ...empty, status: "in_progress" },
  });
  if (item.type === "message") {
    const part = { ...at, content_index: 0 };
    yield typedEvent("response.content_part.added", { ...part, part: outputText("") });
    for (const delta of pieces(text)) yield typedEvent("response.output_text.delta", { ...part, delta });
    yield typedEvent("response.output_text.done", { ...part, text });
    yield typedEvent("response.content_part.done", { ...part, part: outputText(text) });
  } else {
    for (const delta of pieces(item.arguments))
      yield typedEvent("response.function_call_arguments.delta", { ...at, delta });
    yield typedEvent("response.function_call_arguments.done", { ...at, arguments: item.arguments });
  }
  yield typedEvent("response.output_item.done", { output_index, item });
}

export const openaiResponses: WireFormat<Body> = {
  name: "openai-responses",
  path: "/responses",

  read({ instructions, input, tools: offered = [], tool_choice: choice }) {
    const tools = offered.map((tool) => tool.name ?? tool.type);
    const named = typeof choice === "object" ? choice.name : undefined;
    const said = typeof input === "string" ? textPart("user", input) : input.flatMap(partsOf);
    const forcedTool = choice === "required" ? tools.at(-1) : named;
    return { parts: [...textPart("system", instructions), ...said], tools, forcedTool };
  },

  reply: responseOf,

  *stream(turn) {
    const response = responseOf(turn);
    yield typedEvent("response.created", {
      response: { ...response, status: "in_progress", output: [], usage: null },
    });
    for (const [index, item] of response.output.entries()) yield* itemEvents(item, index, turn.text);
    yield typedEvent("response.completed", { response });
  },
};
