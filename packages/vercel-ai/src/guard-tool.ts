import { type Admission, StoreError, type Thread } from "@ac4a/core";
import type { Experimental_ToolCallerTool, Tool, ToolExecutionOptions, ToolSet } from "ai";
import type { Conversation } from "./conversation.ts";
import { insideTool, partsInsideTool } from "./inside-tool.ts";
import { ModelOutputs } from "./model-output.ts";
import { attachNotice } from "./notice.ts";
import { UNCHECKED } from "./reasons.ts";

type Options = ToolExecutionOptions<unknown>;

interface Target {
  readonly conversation: Conversation;
  readonly name: string;
  readonly tool: Tool;
  readonly outputs: ModelOutputs;
}

const TARGET = Symbol("ac4a.target");

/** Plain functions that have been seen to return a stream. */
const streaming = new WeakSet<object>();

function targetOf(execute: object | undefined): Target | undefined {
  return (execute as { [TARGET]?: Target } | undefined)?.[TARGET];
}

export function isGuarded(execute: object): boolean {
  return targetOf(execute) !== undefined;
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
  if (Object.getPrototypeOf(tool) !== Object.prototype) Object.setPrototypeOf(guarded, membersOf(tool));
  if (!tool.execute) return guarded;

  // Guarded twice, a call would be counted twice.
  const inner = targetOf(tool.execute);
  const isTwice = inner?.name === name && includes(conversation.thread, inner.conversation.thread);
  const bare = isTwice ? inner.tool : tool;
  const outputs = new ModelOutputs(tool);
  const target: Target = { conversation, name, tool: bare, outputs };
  const execute = (input: unknown, options: Options) =>
    (streams(bare.execute as object) ? stream : run)(target, input, options);
  execute[TARGET] = target;
  guarded.execute = execute;
  guarded.onInputAvailable = (event) => {
    if (event.abortSignal) conversation.signals.set(event.toolCallId, event.abortSignal);
    return tool.onInputAvailable?.(event);
  };
  guarded.toModelOutput = (event) => outputs.toModelOutput(event);
  return guarded;
}

/** A prototype whose getters and methods act on the tool itself, which alone has their private fields. */
function membersOf(tool: Tool): object {
  return new Proxy(Object.create(tool), {
    get(_, key) {
      const member = Reflect.get(tool, key);
      return typeof member === "function" && key !== "constructor" ? member.bind(tool) : member;
    },
  });
}

/** Whether the outer thread checks all that the inner one would. */
function includes(outer: Thread, inner: Thread): boolean {
  const isSame = (["catalog", "principal", "id", "context"] as const).every(
    (key) => outer[key] === inner[key],
  );
  return outer === inner || (isSame && inner.subAgent === undefined);
}

/** The SDK must see a stream at once, before the tool may be called. So only its kind or its past can tell. */
function streams(execute: object): boolean {
  const inner = targetOf(execute)?.tool.execute;
  if (inner) return streams(inner);
  return Reflect.get(execute, Symbol.toStringTag) === "AsyncGeneratorFunction" || streaming.has(execute);
}

async function show(target: Target, admission: Admission, result: unknown, input: unknown, id: string) {
  const shown = await admission.show(result);
  const call = admission.filters && target.conversation.calls.get(input as object);
  if (call) attachNotice(call, shown.notice);
  return target.outputs.keep(id, shown);
}

async function admit({ conversation, name }: Target, input: unknown, options: Options): Promise<Admission> {
  const { toolCallId, messages, abortSignal } = options;
  const { thread, words } = conversation;
  try {
    await conversation.catchUp(messages);
    const resume = conversation.resumeOf(toolCallId, messages);
    return await thread.admit(name, input, {
      signal: abortSignal,
      pause: resume && toolCallId,
      resume,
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
    const returned: unknown = start(target, input, options);
    if (isStream(returned)) {
      streaming.add(target.tool.execute as object);
      for await (result of returned);
    } else result = await returned;
  } catch (error) {
    await admission.failed();
    throw error;
  }
  try {
    return await show(target, admission, result, input, options.toolCallId);
  } finally {
    await admission.done();
  }
}

async function* stream(target: Target, input: unknown, options: Options): AsyncGenerator<unknown> {
  const admission = await admit(target, input, options);
  try {
    const returned: unknown = start(target, input, options);
    for await (const part of isStream(returned) ? returned : [returned]) {
      yield await show(target, admission, part, input, options.toolCallId);
    }
    await admission.done();
  } finally {
    // Does nothing after `done`.
    await admission.failed();
  }
}

function start({ tool }: Target, input: unknown, options: Options): unknown {
  const returned: unknown = insideTool(() => tool.execute?.(input, options));
  return isStream(returned) ? partsInsideTool(returned) : returned;
}

function isStream(value: unknown): value is AsyncIterable<unknown> {
  return typeof (value as AsyncIterable<unknown> | undefined)?.[Symbol.asyncIterator] === "function";
}
