import { type Admission, StoreError } from "@ac4a/core";
import type { Experimental_ToolCallerTool, Tool, ToolExecutionOptions, ToolSet } from "ai";
import type { Conversation } from "./conversation.ts";
import { ModelOutputs } from "./model-output.ts";
import { UNCHECKED } from "./reasons.ts";

type Options = ToolExecutionOptions<unknown>;

interface Target {
  readonly conversation: Conversation;
  readonly name: string;
  readonly tool: Tool;
  readonly outputs: ModelOutputs;
}

/** A copy of the tool whose every call is admitted first, whichever callbacks the SDK did or did not run. */
export function guardTool(conversation: Conversation, name: string, tool: Tool): Tool {
  const guarded = { ...tool };
  const caller = (tool as Partial<Experimental_ToolCallerTool>).experimental_toolCaller;
  if (caller) {
    // The SDK runs the tool that `bind` makes in place of this one.
    const bound = caller.type === "local" && {
      bind: (tools: ToolSet) => guardTool(conversation, name, caller.bind(tools)),
    };
    Object.defineProperty(guarded, "experimental_toolCaller", { value: { ...caller, ...bound } });
  }
  // A tool that is an instance of a class has members that a spread leaves out.
  if (Object.getPrototypeOf(tool) !== Object.prototype) Object.setPrototypeOf(guarded, tool);
  if (!tool.execute) return guarded;

  const outputs = new ModelOutputs(tool);
  const target: Target = { conversation, name, tool, outputs };
  // The SDK must see a stream at once, before the tool may be called, so only the function's kind can tell.
  const execute = Reflect.get(tool.execute, Symbol.toStringTag) === "AsyncGeneratorFunction" ? stream : run;
  guarded.execute = (input: unknown, options: Options) => execute(target, input, options);
  guarded.toModelOutput = (event) => outputs.toModelOutput(event);
  return guarded;
}

async function admit({ conversation, name }: Target, input: unknown, options: Options): Promise<Admission> {
  const { toolCallId, messages, abortSignal } = options;
  const { thread, words } = conversation;
  try {
    await conversation.catchUp(messages);
    const reply = conversation.replyTo(toolCallId, messages);
    return await thread.admit(name, input, {
      signal: abortSignal,
      pause: reply && toolCallId,
      reply,
      callId: toolCallId,
      words,
    });
  } catch (cause) {
    // The model reads the message, and the store's own may name hosts and files.
    throw cause instanceof StoreError ? new StoreError(UNCHECKED, { cause }) : cause;
  }
}

async function run(target: Target, input: unknown, options: Options): Promise<unknown> {
  const admission = await admit(target, input, options);
  let result: unknown;
  try {
    const returned: unknown = target.tool.execute?.(input, options);
    if (isStream(returned)) for await (result of returned);
    else result = await returned;
  } catch (error) {
    await admission.failed();
    throw error;
  }
  try {
    return target.outputs.keep(options.toolCallId, await admission.show(result));
  } finally {
    await admission.done();
  }
}

async function* stream(target: Target, input: unknown, options: Options): AsyncGenerator<unknown> {
  const admission = await admit(target, input, options);
  try {
    const parts = target.tool.execute?.(input, options) as AsyncIterable<unknown>;
    for await (const part of parts) {
      yield target.outputs.keep(options.toolCallId, await admission.show(part));
    }
    await admission.done();
  } finally {
    // Does nothing after `done`.
    await admission.failed();
  }
}

function isStream(value: unknown): value is AsyncIterable<unknown> {
  return typeof (value as AsyncIterable<unknown> | undefined)?.[Symbol.asyncIterator] === "function";
}
