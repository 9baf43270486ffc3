import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage, type ToolCall } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";

export type Turn = ToolCall | readonly ToolCall[];

/** Makes the listed calls and then says "Done". It goes by the messages, so an old checkpoint replays the same way. */
export class ListedModel extends BaseChatModel {
  readonly #turns: readonly Turn[];

  constructor(turns: readonly Turn[]) {
    super({});
    this.#turns = turns;
  }

  _llmType(): string {
    return "listed";
  }

  override bindTools(): this {
    return this;
  }

  async _generate(messages: BaseMessage[]): Promise<ChatResult> {
    const turn = messages.filter(
      (message) => AIMessage.isInstance(message) && message.tool_calls?.length,
    ).length;
    const calls = [this.#turns[turn] ?? []].flat();
    const tool_calls = calls.map((call, at) => ({ ...call, id: call.id ?? `call-${turn}-${at}` }));
    const text = calls.length ? "" : "Done";
    return { generations: [{ text, message: new AIMessage({ content: text, tool_calls }) }] };
  }
}
