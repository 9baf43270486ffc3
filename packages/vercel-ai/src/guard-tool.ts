import { type Admission, StoreError } from "@ac4a/core";
import type { Experimental_ToolCallerTool, Tool, ToolExecutionOptions, ToolSet } from "ai";
import type { Conversation } from "./conversation.ts";
import { ModelOutputs } from "./model-output.ts";
import { UNCHECKED } from "./reasons.ts";

type Options = ToolExecutionOptions<unknown>;

/** A copy of the tool whose every call is admitted first, whichever callbacks the SDK did or did not run. */
export function guardTool(
  conversation: Conversation,
  words: () => readonly string[],
  name: string,
  tool: Tool,
): Tool {
  const { execute } = tool;
  // As the prototype, the tool also lends the copy what a spread leaves out.
  const guarded = { __proto__: tool, ...tool } as object as Tool;
  const caller = (tool as Partial<Experimental_ToolCallerTool>).experimental_toolCaller;
  if (caller?.type === "local") {
    // The SDK runs the tool that `bind` makes in place of this one.
    const bind = (tools: ToolSet) => guardTool(conversation, words, name, caller.bind(tools));
    Object.defineProperty(guarded, "experimental_toolCaller", { value: { ...caller, bind } });
  }
  if (!execute) return guarded;
  const outputs = new ModelOutputs(tool);

  async function admit(input: unknown, { toolCallId, messages, abortSignal }: Options): Promise<Admission> {
    try {
      await conversation.catchUp(messages);
      const reply = conversation.replyTo(toolCallId, messages);
      const options = { signal: abortSignal, pause: reply && toolCallId, reply, callId: toolCallId, words };
      return await conversation.thread.admit(name, input, options);
    } catch (cause) {
      // The model reads the message, and the store's own may name hosts and files.
      throw cause instanceof StoreError ? new StoreError(UNCHECKED, { cause }) : cause;
    }
  }

  const run = async (input: unknown, options: Options): Promise<unknown> => {
    const admission = await admit(input, options);
    let result: unknown;
    try {
      const returned: unknown = execute.call(tool, input, options);
      if (isStream(returned)) for await (result of returned);
      else result = await returned;
    } catch (error) {
      await admission.failed();
      throw error;
    }
    try {
      return outputs.keep(options.toolCallId, await admission.show(result));
    } finally {
      await admission.done();
    }
  };

  const stream = async function* (input: unknown, options: Options): AsyncGenerator<unknown> {
    const admission = await admit(input, options);
    try {
      for await (const part of execute.call(tool, input, options) as AsyncIterable<unknown>) {
        yield outputs.keep(options.toolCallId, await admission.show(part));
      }
      await admission.done();
    } finally {
      // Does nothing after `done`.
      await admission.failed();
    }
  };

  // The SDK must see a stream at once, before the tool may be called, so only the function's kind can tell.
  const streams = Object.prototype.toString.call(execute) === "[object AsyncGeneratorFunction]";
  return Object.assign(guarded, { execute: streams ? stream : run, toModelOutput: outputs.toModelOutput });
}

function isStream(value: unknown): value is AsyncIterable<unknown> {
  return typeof (value as AsyncIterable<unknown> | undefined)?.[Symbol.asyncIterator] === "function";
}
