export interface ToolCall {
  readonly id: string;
  readonly tool: string;
  readonly args: unknown;
}

/** What the model says in one turn. */
export interface Turn {
  /** Unique, because LangChain merges messages that share an id. */
  readonly id: string;
  readonly model: string;
  readonly text: string;
  readonly calls: readonly ToolCall[];
}

/** One thing in the conversation that a client sent. */
export type Part =
  | { readonly kind: "text"; readonly role: string; readonly text: string }
  | { readonly kind: "call"; readonly id: string; readonly tool: string }
  | { readonly kind: "result"; readonly id: string; readonly text: string };

export interface Prompt {
  readonly parts: readonly Part[];
  readonly tools: readonly string[];
  /** The tool that the client obliges the model to call. */
  readonly forcedTool: string | undefined;
}

export interface StreamEvent {
  readonly event?: string;
  readonly data: object | string;
}

/** A provider's way of writing requests and replies. */
export interface WireFormat<Body = never> {
  readonly name: "openai-chat" | "openai-responses" | "anthropic";
  readonly path: string;
  read(body: Body): Prompt;
  reply(turn: Turn): object;
  stream(turn: Turn): Iterable<StreamEvent>;
}

export type Content = string | readonly { readonly text?: string }[] | null | undefined;

export function textOf(content: Content): string {
  return typeof content === "string" ? content : (content ?? []).map((block) => block.text ?? "").join("");
}

export function textPart(role: string, content: Content): Part[] {
  const text = textOf(content);
  return text ? [{ kind: "text", role: role === "developer" ? "system" : role, text }] : [];
}

/** Real models stream a text or a call's arguments in pieces that mean nothing alone. */
export function pieces(text: string): string[] {
  const half = Math.ceil(text.length / 2);
  return [text.slice(0, half), text.slice(half)].filter(Boolean);
}

export function typedEvent(type: string, data: object = {}): StreamEvent {
  return { event: type, data: { type, ...data } };
}
